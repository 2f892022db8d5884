"""Looking back: reviews, replays, analysis, and practice from any position."""
