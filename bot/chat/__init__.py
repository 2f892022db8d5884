"""Discord plumbing that knows no feature: requests, routing, replies and pacing."""
