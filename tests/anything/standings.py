"""Every daily standing and total, counted again from the games."""

from collections import Counter

from tests.anything.records import game_of


def _points(score, par, hinted):
    points = max(20, 100 - 5 * max(0, score - par))
    return points // 10 if hinted else points


def _newly_counted(before, after, wins):
    """A win counts on each server where it was opened, if it is still that date there."""
    for key, entry in after.entries.items():
        user_id, challenge_id, guild_id = key
        game, old = wins.get((user_id, challenge_id)), before.entries.get(key)
        in_time = after.day_open_in(guild_id) <= after.day_of(challenge_id)
        just_won = game and before.games.get(game.id, game).status != "WON"
        ranked = not before.has_finished(user_id, challenge_id)
        counts = entry.score is not None
        if just_won and counts != (in_time and ranked):
            yield f"game {game.id}: counted is {counts}, in time {in_time}, ranked {ranked}"
        if counts and not (old and old.score is not None) and not in_time:
            yield f"entry {key} was counted late"
        if old and old.score is not None and not counts:
            yield f"entry {key} lost its result"


def standings_equal_a_recount(step, before, after):
    ranked = [game for game in after.games.values() if game.kind == "DAILY"]
    if len({(game.user_id, game.challenge_id) for game in ranked}) < len(ranked):
        yield "a member has two ranked games of one challenge"
    wins = {(game.user_id, game.challenge_id): game for game in ranked if game.status == "WON"}
    yield from _newly_counted(before, after, wins)

    points, days, order = Counter(), Counter(), []
    for entry in (entry for entry in after.entries.values() if entry.score is not None):
        game = wins.get((entry.user_id, entry.challenge_id))
        result = game and game_of(game).position.won and (game.hinted, game_of(game).score)
        if result != (entry.hinted, entry.score):
            yield f"{entry} stands for a game whose result is {result}"
            return
        order += [(result, -entry.sort_key)]
        challenge, day = after.challenges[entry.challenge_id], after.day_of(entry.challenge_id)
        for period in ("all", f"{day:%Y-%m}", f"{day:%G-W%V}"):
            key = entry.user_id, entry.guild_id, challenge.variant, period
            points[key] += _points(entry.score, challenge.par, game.hinted)
            days[key] += 1
    if sorted(order) != sorted(order, key=lambda pair: pair[::-1]):
        yield f"results are out of order: {order}"
    recount = {key: (points[key], days[key]) for key in points}
    stored = {
        (t.user_id, t.guild_id, t.variant, t.period): (t.points, t.days) for t in after.totals
    }
    if stored != recount:
        yield f"the totals are {stored}, and a recount gives {recount}"
