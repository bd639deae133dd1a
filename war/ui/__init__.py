"""From an address to HTML and Plotly figures."""
