"""/leaderboard, and the podiums of weeks and months."""
