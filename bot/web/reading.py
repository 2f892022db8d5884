"""What a page reads of a game, and how it learns that there is more to read."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from bot.features.race.tables import contest_games, contests
from bot.features.watch.queries import live_boards, suggestions
from bot.games import queries
from bot.games.additions import Addition, Additions
from bot.games.addressing import Turn
from bot.games.admission import Admission, NotShown
from bot.games.model import SavedGame, Snapshot
from bot.games.refusals import NoGame
from bot.games.settings import player_settings
from bot.games.tables import games
from bot.games.values import Preferences
from bot.web.sign_ins import SignIn

Stamp = tuple[object, ...]  # changes when what a game's pages show does
Stamps = dict[tuple[int | None, bool], Stamp]  # by game, and by whether they are spectators'

_STAMPS, *_SURROUNDINGS = (
    query.where(query.selected_columns[0].in_(sa.bindparam("ids", expanding=True)))
    for query in (
        sa.select(*games.c["id", "revision", "hint_step", "hinted", "par", "par_state"]),
        live_boards.select(),
        suggestions.select(),
        sa.select(contest_games.c.game_id, *contests.c["stage", "due_at"]).join(
            contests, contests.c.id == contest_games.c.contest_id
        ),
    )
)


class Seen(NamedTuple):
    saved: SavedGame
    additions: list[Addition]
    spectator: Preferences | None  # None for one who may move
    stamp: Stamp


def _stamp(saved: SavedGame) -> Stamp:
    return saved.revision, saved.plan.step, saved.hinted, saved.par.moves, saved.par.state


def as_played(saved: SavedGame, additions: list[Addition]) -> Seen:
    return Seen(saved, additions, None, _stamp(saved))


@dataclass(frozen=True, slots=True)
class Reader:
    admission: Admission
    additions: Additions

    def _admitted(self, view: Snapshot, sign_in: SignIn, game_id: int) -> SavedGame:
        """An id proves nothing, so another's game must have been shown to them in Discord."""
        visit = sign_in.visits.get(game_id)
        turn = Turn(sign_in.user_id, visit.channel_id if visit else None, game_id)
        saved = self.admission.to_progress(view, turn)
        if not (visit or saved.player_id == sign_in.user_id):
            raise NotShown
        return saved

    def see(self, view: Snapshot, sign_in: SignIn, game_id: int | None) -> Seen:
        """Without an id, the member's own latest game."""
        user_id = sign_in.user_id
        saved = self._admitted(view, sign_in, game_id or _latest(view, user_id))
        if saved.player_id == user_id or saved.mode.shared:
            return as_played(saved, self.additions.to(view, saved))
        return Seen(saved, [], queries.preferences(view.db, user_id), self._watched(view, saved))

    def _watched(self, view: Snapshot, saved: SavedGame) -> Stamp:
        shown_in = frozenset(self.admission.shown_in(view, saved))
        return *_stamp(saved), saved.on_show, shown_in, saved.mode.sealed, saved.peekable

    def stamps(self, view: Snapshot, played: Collection[int], watched: Collection[int]) -> Stamps:
        rows = view.db.execute(_STAMPS, {"ids": list(played)})
        return {(row[0], False): tuple(row[1:]) for row in rows} | {
            (saved.id, True): self._watched(view, saved)
            for saved in map(view.find, watched)
            if saved
        }


def surroundings(
    view: Snapshot, game_ids: Collection[int], user_ids: Collection[int]
) -> set[Stamp]:
    """Other rows that pages show. Each begins with the id of its game, or of its member."""
    settings = player_settings.select().where(player_settings.c.user_id.in_(user_ids))
    results = [view.db.execute(query, {"ids": list(game_ids)}) for query in _SURROUNDINGS]
    return {tuple(row) for rows in (*results, view.db.execute(settings)) for row in rows}


def _latest(view: Snapshot, user_id: int) -> int:
    if not (playing := view.in_progress(user_id)):
        raise NoGame
    return next((saved for saved in playing if saved.is_current), playing[0]).id
