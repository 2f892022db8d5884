"""A long history of rated races, written straight into the tables."""

from datetime import timedelta
from random import Random

from bot.features.race.tables import Kind, Outcome, Stage, contests, entrants
from tests.features.acting import CHANNEL, HERE, snowflake, utc


def add_races(db, count, racers=10, members=12):
    """Into an empty database, so that their ids run from 1. Nobody has a rating yet."""
    chance, start = Random(0), utc("2020-01-01 00:00")
    terms = {"guild_id": HERE, "channel_id": CHANNEL, "variant": "penguin", "minutes": 10}
    over = {"kind": Kind.RACE, "stage": Stage.FINISHED, "announced": True, "due_at": start}
    times = ((n, start + timedelta(hours=n)) for n in range(1, count + 1))
    races = [{**terms, **over, "rated_order": n, "closed_at": at, "seen_at": at} for n, at in times]
    db.execute(contests.insert(), races)
    won = {"outcome": Outcome.WON, "score": 30, "home": 52, "weight": 1}
    rows = [
        {"contest_id": n, "seat": seat, "user_id": snowflake(who), "tenths": 600 + seat, **won}
        for n in range(1, count + 1)
        for seat, who in enumerate(chance.sample(range(1, members + 1), racers), 1)
    ]
    db.execute(entrants.insert(), rows)
