"""No game changes but the one addressed, and none is ended or marked without a question."""

from datetime import timedelta

from tests.anything.records import moment
from tests.anything.steps import named

WATCHED = ("log", "status", "hinted", "helped", "audience", "peekable")
FIXED = ("user_id", "kind", "variant", "deal", "cells", "opening")
TABLE_LAPSES_AFTER, PRIVATE_BOARD_FADES_AFTER = timedelta(hours=6), timedelta(hours=1)
REPLACED_UNASKED = {"LESSON", "PUZZLE_UNRATED"}
PUZZLES = {"PUZZLE", "PUZZLE_UNRATED"}


def _changed(before, after):
    for old in before.games.values():
        new = after.games.get(old.id)
        if new and (what := {f for f in WATCHED + FIXED if getattr(old, f) != getattr(new, f)}):
            yield old, new, what


def _may_play(step, game):
    return game.user_id == step.user_id or (game.kind == "TABLE" and step.user_id)


def _looked_at(step, before):
    """What a command or a text may mean: the lowest board here, or else the game last touched."""
    player = before.players.get(step.user_id)
    current = player and player.current_game_id
    playing = [g for g in before.games.values() if g.status == "PLAYING" and _may_play(step, g)]
    here = [game for game in playing if game.channel_id == step.channel_id]

    def surely_in_view(game):
        fresh = before.now - moment(game.updated_at) < PRIVATE_BOARD_FADES_AFTER
        return game.id == current or not game.private or fresh

    if in_view := [game.message_id or 0 for game in here if surely_in_view(game)]:
        return {game.id for game in here if (game.message_id or 0) >= max(in_view)}
    own = [] if step.overheard else [game for game in playing if game.kind != "TABLE"]
    return {game.id for game in ([g for g in own if g.id == current] or own + here)}


def _ended_by_rule(step, old, before, after):
    if old.kind == "TABLE":
        return after.now - moment(old.updated_at) >= TABLE_LAPSES_AFTER
    if contest := after.contest_of(old):
        started = after.entrants[old.id].started_at
        if contest.kind == "TOURNAMENT":
            return after.now >= moment(contest.due_at)
        allowed = timedelta(minutes=contest.minutes)
        return after.now >= (moment(started) + allowed if started else moment(contest.due_at))
    dealt = (game for game in after.games.values() if game.id not in before.games)
    slot = old.kind.removeprefix("DAILY_") if old.kind != "DAILY" else None
    replaced = any(
        g.user_id == old.user_id and g.kind.removeprefix("DAILY_") == slot for g in dealt
    )
    return (
        replaced and old.user_id == step.user_id and (not old.log or old.kind in REPLACED_UNASKED)
    )


def _forfeited(step, old):
    """Giving up a ranking to see a spoiler marks each of one's games of that challenge."""
    forfeits = [one for one in step.ids if step.asked == "forfeit"]
    challenges = set().union(*(named(one, "challenge_id") for one in forfeits))
    return old.user_id == step.user_id and old.challenge_id in challenges


def _sharing_lapsed(old, new, after):
    """Sharing ends with the last live board."""
    unshared = (old.audience, new.audience) == ("SHARED", "DEFAULT") and not new.peekable
    return unshared and new.id not in after.live_boards.values()


def only_the_addressed_game_changes(step, before, after):
    addressed = step.games if step.ids else _looked_at(step, before)
    touched = []
    for old, new, what in _changed(before, after):
        if new.status == "RESIGNED" and _ended_by_rule(step, old, before, after):
            what.discard("status")
        if _forfeited(step, old):
            what.discard("hinted")
        if _sharing_lapsed(old, new, after):
            what -= {"audience", "peekable"}
        if not what:
            continue
        touched += [old.id]
        if what & set(FIXED) or old.id not in addressed or not _may_play(step, old):
            yield f"game {old.id} ({old.kind}) changed its {what}, but {addressed} was addressed"
        elif old.status != "PLAYING" and what - {"audience", "peekable"}:
            yield f"game {old.id} changed its {what} after its end"
    if len(touched) > 1 and not step.ids:
        yield f"one request changed games {touched}"
    for old in (game for game in before.games.values() if game.id not in after.games):
        if old.user_id != step.user_id:
            yield f"another member's game {old.id} is gone"


def nothing_is_lost_unasked(step, before, after):
    for old, new, what in _changed(before, after):
        agreed = step.answers_question and (old.id in step.games or _forfeited(step, old))
        if "status" in what and not agreed:
            by_move = "log" in what and (new.status == "WON" or old.kind in PUZZLES)
            if not by_move and not _ended_by_rule(step, old, before, after):
                yield f"game {old.id} ({old.kind}) ended with no question"
        # Asking for a hint is consent, except where it costs a ranking.
        ranked = old.kind == "DAILY" and before.is_open(old.challenge_id)
        wanted = step.asked in ("hint", "which") and not ranked
        if "hinted" in what and not agreed and not wanted:
            yield f"game {old.id} ({old.kind}) was marked as hinted with no question"
    for old in (game for game in before.games.values() if game.id not in after.games):
        unplayed = old.status == "RESIGNED" and not old.log
        if not unplayed and not (step.asked == "erase" and step.answers_question):
            yield f"game {old.id} was deleted with no question"
