"""A module for each command. Its function reads the arguments and makes a `Job`, for Python and `cli` alike.

A command that takes more than its function's keywords makes its job in `from_words`.

Slow imports wait inside the functions that need them, so that `import war` and a replay load neither
NumPy nor Numba.
"""
