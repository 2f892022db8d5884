"""A saved game, the mode that governs it, and the transaction in which both change."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import sqlalchemy as sa

from bot.engine.game import Game, Setup
from bot.engine.variants import Variant
from bot.games.members import Member
from bot.games.values import Audience, HintPlan, Par, Preferences, Status
from bot.locales import _, ngettext
from bot.solver.results import Difficulty
from bot.storage.database import Connection


class Mode:
    """One way to play. Nothing outside a mode's own feature asks which mode a game is in.

    An instance belongs to one game, and holds what `load` found out about it.
    """

    name: ClassVar[str]  # stored with every game, so it never changes
    slot: ClassVar[str | None] = None  # a new game replaces the player's game in the same slot
    asks_before_replacing: ClassVar[bool] = False
    shared: ClassVar[bool] = False  # it belongs to its channel, where anyone may see it and move
    listed: ClassVar[int] = 2  # how many of a player's unfinished games are offered to them
    in_records: ClassVar[bool] = False
    in_history: ClassVar[bool] = True
    fixed_par: ClassVar[bool] = False  # others are measured against it too
    is_detour: ClassVar[bool] = False  # its ending leads back to the player's other games
    judged: ClassVar[bool] = False  # `judge` has the last word on each turn
    allows_undo: ClassVar[bool] = True
    free_undo: ClassVar[bool] = False  # for new games that rank nobody; each keeps its own rule

    @classmethod
    def load(cls, view: "Snapshot", game_id: int) -> Self:
        return cls()

    def on_created(self, tx: "Transaction", game_id: int, player_id: int) -> None:
        """Write what `load` will need, before a new game is first loaded."""

    @property
    def sealed(self) -> bool:
        """Whether the cards are a secret from the public just now."""
        return False

    @property
    def awaits_result(self) -> bool:
        """Whether the game is part of a contest that has yet to end."""
        return False

    @property
    def may_be_watched(self) -> bool:
        """False while even its progress would tell an opponent what is enough."""
        return True

    @property
    def tag(self) -> str | None:
        return None

    @property
    def goal(self) -> str | None:
        """Shown in place of par, where the aim is not to win in few moves."""
        return None

    @property
    def allows_help(self) -> bool:
        """Whether hints, reviews and replays are offered just now."""
        return True

    def deal_name(self, setup: Setup) -> str:
        return f"{setup.variant.name} #{setup.deal}"

    def hint_warning(self) -> str | None:
        """What a first hint would cost, if that is worth a question."""
        return None

    def resign_warning(self, title: str) -> str:
        return _("Resign **{title}**? It can't be taken up again.", title=title)

    def waive_ranking_or_refuse(self, tx: "Transaction", viewer_id: int) -> None:
        """The gate before any solution, review or other player's moves."""

    def known_win(self) -> tuple[Game, bool] | None:
        """The win that par comes from, if one is stored, and whether it is the shortest."""
        return None

    def for_practice(self) -> "Mode | None":
        """The mode of a copy, if the copy must keep a secret of this one's."""
        return None

    def deal_again(self, tx: "Transaction", member: Member, give_up: int | None) -> "Dealt | None":
        """Open this deal for someone. None leaves it to be dealt by its number."""
        return None

    def judge(self, after: "SavedGame") -> "SavedGame":
        """End the game, if a turn settles it. This runs in a thread, before the commit."""
        return after

    def after_turn(
        self, tx: "Transaction", before: "SavedGame", after: "SavedGame", user_id: int
    ) -> None:
        """What a move, an undo or the end brings about, in the same transaction."""


class SavedGame(NamedTuple):
    id: int
    player_id: int  # or a shared game's host
    mode: Mode
    game: Game
    revision: int  # rises with every change of log or status
    status: Status
    par: Par
    difficulty: Difficulty | None
    difficulty_asked: bool
    hinted: bool
    helped: bool
    plan: HintPlan
    private: bool
    audience: Audience
    peekable: bool  # those who have nothing left to spoil may see it while it is sealed
    guild_id: int | None  # the server that sees its board
    channel_id: int | None
    message_id: int | None  # of its board, with the token that reaches it
    token: str | None
    token_at: datetime | None
    updated_at: datetime
    is_current: bool
    preferences: Preferences  # the player's
    rows_in: Collection[sa.Table]  # of the tables that `Store.look_in` names

    @property
    def variant(self) -> Variant:
        return self.game.setup.variant

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def on_show(self) -> bool:
        """Whether the player lets anyone else see this game."""
        public = self.audience is Audience.DEFAULT and not self.private
        allowed = self.preferences.watchable and self.mode.may_be_watched
        return allowed and (public or self.audience is Audience.SHARED)

    @property
    def title(self) -> str:
        setup = self.game.setup
        cells = None if setup.cells is None else ngettext("{n} cell", "{n} cells", setup.cells)
        return " · ".join(filter(None, [self.mode.deal_name(setup), cells, self.mode.tag]))


@dataclass(frozen=True, slots=True)
class NewGame:
    player_id: int
    mode: Mode
    setup: Setup
    par: Par = field(default_factory=Par)
    private: bool = True
    channel_id: int | None = None  # of a shared game
    difficulty: Difficulty | None = None  # that was asked for


@dataclass(frozen=True, slots=True)
class Dealt:
    saved: SavedGame
    replaced: SavedGame | None = None  # the game that was ended to make way


class Snapshot(Protocol):
    """A connection to read from, with the time and the games that it can load."""

    db: Connection
    now: datetime
    modes: Mapping[str, type[Mode]]

    def find(self, game_id: int) -> SavedGame | None: ...
    def load(self, game_id: int) -> SavedGame: ...
    def in_progress(self, user_id: int) -> list[SavedGame]: ...


class Transaction(Snapshot, Protocol):
    def lock(self, *user_ids: int) -> None:
        """Hold these players to the end. It comes before any other lock, so none can deadlock."""

    def create(self, new: NewGame) -> SavedGame: ...

    def save(self, before: SavedGame, after: SavedGame, by: int | None = None) -> SavedGame:
        """Write what differs, unless the game has moved on. `by` is whose turn this was."""

    def publish(self, event: object) -> None: ...


EditsExport = Callable[[Snapshot, str, dict[str, Any]], None]  # given a table's name and a row
