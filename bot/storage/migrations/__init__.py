"""Each stored format, as the steps that lead to it from the one before."""
