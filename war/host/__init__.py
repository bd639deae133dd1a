"""Streamlit and Starlette: everything that carries a page or a file to a visitor."""
