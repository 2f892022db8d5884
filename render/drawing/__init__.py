"""Pixels, shapes and letters: the means of drawing, which know nothing of cards."""
