"""What a member posts in a channel: a daily's result, a score to beat or a puzzle."""
