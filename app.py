"""War Lab's dashboard. Start it with `streamlit run app.py`."""

from war.ui import router

router.run()
