"""The daily challenge: its deals, attempts, results and streaks."""
