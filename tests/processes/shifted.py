"""`penguin`, with a clock that is CLOCK_SHIFT seconds ahead."""

import os
from datetime import UTC, datetime, timedelta

import discord

from bot.cli import main

if __name__ == "__main__":
    shift = timedelta(seconds=float(os.environ["CLOCK_SHIFT"]))
    discord.utils.utcnow = lambda: datetime.now(UTC) + shift
    main(prog_name="penguin")
