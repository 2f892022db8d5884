"""Puzzles, made and judged by proof. Importing `model` does not import numba."""
