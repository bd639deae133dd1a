"""A module for each command. Its function reads the arguments and makes a `Job`, for Python and `cli` alike.

A command that takes more than its function's keywords makes its job in `from_words`.

Each module is imported only when its command or function is first wanted, so that `import war`, `war --help`
and a replay load neither NumPy nor Numba.
"""
