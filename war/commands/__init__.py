"""A module for each command: its public function, its flags (`add_flags`) and its printing (`main`).

Slow imports wait inside the functions that need them, so that `import war` and a replay load neither
NumPy nor Numba.
"""
