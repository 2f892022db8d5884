"""One-minute puzzles: rated, shared, or from a member's own mistakes."""
