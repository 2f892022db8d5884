"""What one reader may know of a server's daily, once it has closed there."""

from dataclasses import dataclass

from bot.engine.game import Game
from bot.features.daily import modes, servers, standings
from bot.features.daily import queries as daily
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Challenge
from bot.features.recap import queries
from bot.features.recap.queries import Entry, Finding, Tally
from bot.games.members import Member, names_in
from bot.games.model import Snapshot, Transaction
from bot.games.queries import preferences
from bot.games.rankings import Page, Standing
from bot.games.refusals import Refusal
from bot.games.values import Preferences
from bot.locales import N_


class NoRecap(Refusal):
    sentence = N_("This server has no recap of that challenge.")


class NoLongerShown(Refusal):
    sentence = N_("That recap has changed since. Open it again to see it as it stands.")


@dataclass(frozen=True, slots=True)
class BestGame:
    """Of those whose players allow them to be shown."""

    id: int
    game: Game
    standing: Standing
    names: dict[int, str]


@dataclass(frozen=True, slots=True)
class RecapView:
    challenge: Challenge
    reader: Preferences
    tallies: list[Tally]
    places: Page
    own: Entry | None  # None unless the server counts the reader
    own_game: Game | None  # wherever they played it
    best: BestGame | None
    finding: Finding
    mistaken_game: Game | None


def admit(tx: Transaction, member: Member, challenge_id: int) -> int:
    """The gate on solutions, before anything of a recap. Returns the server."""
    challenge, guild_id = daily.challenge(tx.db, challenge_id), member.guild_id or 0
    post = servers.post_on(tx.db, guild_id, challenge.day)
    if not post or post.challenge_id != challenge_id or challenge.day >= open_in(tx, guild_id)[1]:
        raise NoRecap
    modes.waive_ranking_or_refuse(tx, challenge, member.user_id)
    return guild_id


def _game(view: Snapshot, game_id: int | None) -> Game | None:
    saved = view.find(game_id) if game_id else None
    return saved.game if saved else None


def _best_game(view: Snapshot, guild_id: int, challenge_id: int) -> BestGame | None:
    if not (entry := queries.best_entry(view.db, guild_id, challenge_id)):
        return None
    game = _game(view, entry.game_id)
    standing = standings.of_day(view.db, guild_id, challenge_id, range(0), entry.user_id).own
    names = names_in(view.db, guild_id, [entry.user_id])
    return BestGame(entry.game_id, game, standing, names) if game and standing else None


def recap_for(view: Snapshot, guild_id: int, challenge_id: int, user_id: int) -> RecapView:
    """For a reader whom `admit` has let in."""
    attempt = daily.attempt(view.db, challenge_id, user_id)
    finding = queries.finding(view.db, guild_id, challenge_id)
    return RecapView(
        challenge=daily.challenge(view.db, challenge_id),
        reader=preferences(view.db, user_id),
        tallies=queries.tallies(view.db, guild_id, challenge_id),
        places=standings.of_day(view.db, guild_id, challenge_id, range(0), user_id),
        own=queries.entry_of(view.db, guild_id, challenge_id, user_id),
        own_game=_game(view, attempt.game_id if attempt else None),
        best=_best_game(view, guild_id, challenge_id),
        finding=finding,
        mistaken_game=_game(view, finding.mistake.game_id if finding.mistake else None),
    )
