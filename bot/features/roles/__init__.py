"""The roles that the bot hands out: the champion's, and the one that a post pings."""
