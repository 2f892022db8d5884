"""The full-screen board: a page over the same saved games. See docs/architecture.md."""
