"""Nobody sees what is sealed from them: a deal's number, its cards, or another's private game.

Cards are recognised by their signs, and by their English names.
"""

import re
from functools import lru_cache

from tests.anything.records import game_of, replay
from tests.anything.steps import games_named, named
from tests.chat.reading import plain

_CARD = re.compile(
    r"\b(10|[2-9AJQK]|ace|jack|queen|king)(?: of | )?([♣♦♥♠]|clubs|diamonds|hearts|spades)"
)
_SUITS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S"}
_TELLING = 16  # cards; with fewer left, positions of different deals can look alike


def cards_in(words):
    found = _CARD.findall(plain(words))
    ranks = {"10": "T"}
    return "".join((ranks.get(r, r)[0] + _SUITS.get(s, s)[0]).upper() for r, s in found)


@lru_cache(2000)
def _spellings(game):
    """The columns' cards at each of its positions, in the order of alt text and of a text board."""
    positions = [game.setup.start(), *(made.step.after for made in game.history())]
    spelled = ("".join(card.code for column in one.columns for card in column) for one in positions)
    return {one for one in spelled if len(one) >= 2 * _TELLING}


def _has_shown(cards, game):
    return any(spelling in cards for spelling in _spellings(game))


def _sealed_numbers(records):
    numbers = {one.deal for one in records.challenges.values() if records.is_open(one.id)}
    in_play = {one.id for one in records.contests.values() if one.stage == "PLAYING"}
    numbers |= {one.deal for one in records.contest_deals if one.contest_id in in_play}
    return numbers | {one.deal for one in records.puzzles if one.user_id is None}


def _exported_puzzles(records, viewer):
    """A member's export has the deal of each of their tries, but for a rated one under way."""
    tries = (records.games[one.game_id] for one in records.tries.values() if one.user_id == viewer)
    return {game.deal for game in tries if (game.kind, game.status) != ("PUZZLE", "PLAYING")}


def _may_see_solution(records, viewer, challenge_id):
    return not records.is_open(challenge_id) or records.has_finished(viewer, challenge_id)


def _may_see(records, viewer, game_id):
    """With no viewer, whether a whole channel may."""
    game = records.games.get(game_id)
    if not game or game.kind == "TABLE" or game.user_id == viewer:
        return bool(game)
    contest = records.contest_of(game)
    if contest and contest.stage == "PLAYING":
        return False
    if attempt := records.tries.get(game.id):
        theirs = [one for one in records.tries.values() if one.user_id == viewer and one.standing]
        if not game.peekable or attempt.puzzle_id not in {one.puzzle_id for one in theirs}:
            return False
    is_daily_secret = game.challenge_id and records.is_open(game.challenge_id)
    if is_daily_secret and not (game.peekable and records.has_finished(viewer, game.challenge_id)):
        return False
    if viewer is None and not game.private:
        return True
    shown = game.audience == "SHARED" or (game.audience == "DEFAULT" and not game.private)
    return shown and game.user_id not in records.unwatchable


def _ids(showing):
    return [part["custom_id"] for part in showing.parts if part.get("custom_id")]


def _is_an_advertisement(showing, cards, records):
    """The post of a challenge that has opened, or of a shared puzzle, shows how it starts."""
    setups = []
    for one in _ids(showing):
        for challenge in map(records.challenges.get, named(one, "challenge_id")):
            if records.day_of(challenge.id) <= records.day_open_in(showing.guild_id):
                setups += [(challenge.variant, challenge.deal, None, "")]
        posted = (puzzle for puzzle in records.puzzles if puzzle.id in named(one, "puzzle_id"))
        setups += [(puzzle.variant, puzzle.deal, puzzle.cells, puzzle.opening) for puzzle in posted]
    return any(_has_shown(cards, replay(*setup, 0, False, "")) for setup in setups)


def _about(showing, step, records):
    """The games that a message's buttons name or, without any, those that were asked about."""
    ids = _ids(showing)
    games = set().union(*map(games_named, ids))
    contests = set().union(*(named(one, "contest_id") for one in ids))
    games |= {game for game, one in records.entrants.items() if one.contest_id in contests}
    if showing.message_id and showing.message_id in records.live_boards:
        games.add(records.live_boards[showing.message_id])
    return games or (step.games if showing.viewer == step.user_id else set())


def _leaks(showing, step, before, after):
    def allowed(games):
        return any(_may_see(then, showing.viewer, one) for then in (before, after) for one in games)

    texts = [(text, cards) for text in showing.fresh if (cards := cards_in(text.words))]
    about = _about(showing, step, after) & set(after.games) if texts else None
    if about and not allowed(about):
        yield f"cards of game {about}: {texts[0][0]}"
    for text, cards in (pair for pair in texts if len(pair[1]) >= 2 * _TELLING):
        games = [row.id for row in after.games.values() if _has_shown(cards, game_of(row))]
        solved = [
            one.id
            for one in after.challenges.values()
            if _has_shown(cards, replay(one.variant, one.deal, None, "", 0, False, one.line))
        ]
        earned = any(_may_see_solution(after, showing.viewer, one) for one in solved)
        earned = earned or _is_an_advertisement(showing, cards, after)
        if (games or solved) and not allowed(games) and not earned:
            yield f"a position of games {games} or challenges {solved}: {text}"


def nothing_sealed_is_seen(step, before, after):
    numbers = _sealed_numbers(after)
    for showing in step.showings:
        who = showing.viewer or "a whole channel"
        words = " ".join([*(text.words for text in showing.fresh), *_ids(showing), *showing.files])
        seen = {int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", words)}
        if showing.files:
            seen -= _exported_puzzles(after, showing.viewer)
        if numbers & seen:
            yield f"{who} saw the sealed number {numbers & seen}: {words[:300]}"
        yield from (f"{who} saw {leak}" for leak in _leaks(showing, step, before, after))
