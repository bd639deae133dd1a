"""War Lab's dashboard. Start it with `streamlit run app.py`."""

import streamlit as st

from war import host


def workbench() -> None:
    st.title("Workbench")


app = st.App(workbench, routes=host.routes(), middleware=host.middleware(), lifespan=host.lifespan)
