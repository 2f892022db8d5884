"""Position in, verdict and line out. Importing this package does not import numba."""
