"""The Streamlit and Plotly pieces that the pages are laid out from."""
