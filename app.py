"""War Lab's dashboard. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from war.ui import router, serving


def page() -> None:
    """Streamlit looks for the pages and the theme beside the file that defines this."""
    router.run()


if __name__ == "__main__":  # A host that runs this as a script gets every feature, more slowly at first.
    page()
else:
    app = st.App(
        page, lifespan=serving.lifespan(Path(__file__).with_name("pages")), middleware=serving.MIDDLEWARE
    )
