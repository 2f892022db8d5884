"""The part of the solver that numba compiles. It sees only integers and arrays."""
