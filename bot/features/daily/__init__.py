"""The daily challenge: its deals, ranked attempts, standings and each server's post."""
