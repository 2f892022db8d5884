"""What each message looks like. Nothing here changes a game or talks to Discord."""
