"""War Lab's dashboard. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from war.host import front, line, room, startup


def page() -> None:
    """Streamlit looks for its settings beside the file that defines this."""
    line.serve(file_links=True)


if __name__ == "__main__":  # A host that runs this as a plain script: see docs/hosting.md for what it lacks.
    line.serve()
else:
    app = st.App(page, lifespan=startup.lifespan, middleware=[Middleware(room.Door), Middleware(front.Front)])
