"""Each server's daily post, and /setup."""
