"""A stored game, with its log played out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.engine.game import Game, Setup
from bot.engine.moves import Move
from bot.engine.variants import VARIANTS, Variant
from bot.services.calendar import challenge_number
from bot.services.scenes import hint_of, scene_of
from bot.storage.records import GameRecord, Kind, ParState, Status
from render.scene import Deck, Hint, Scene

HINT_VERDICT, HINT_CARD, HINT_MOVE = 1, 2, 3


def to_codes(moves: Iterable[Move]) -> str:
    return " ".join(move.code for move in moves)


def from_codes(codes: str) -> tuple[Move, ...]:
    return tuple(map(Move.from_code, codes.split()))


def setup_of(record: GameRecord) -> Setup:
    return Setup(VARIANTS[record.variant], record.deal, record.cells, from_codes(record.opening))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def challenge_title(variant: Variant, day: date) -> str:
    return f"{variant.name} Daily #{challenge_number(day)}"


def par_name(proved: bool) -> str:
    return "par" if proved else "best known"


@dataclass(frozen=True, slots=True)
class SavedGame:
    record: GameRecord
    game: Game

    def with_values(self, **values: Any) -> "SavedGame":
        return SavedGame(replace(self.record, **values), self.game)

    @property
    def variant(self) -> Variant:
        return self.game.setup.variant

    @property
    def playing(self) -> bool:
        return self.record.status is Status.PLAYING

    @property
    def title(self) -> str:
        """The game's name, which never gives away a challenge's deal number."""
        record = self.record
        day = record.challenge_day
        parts = [
            challenge_title(self.variant, day) if day else f"{self.variant.name} #{record.deal}"
        ]
        if record.cells is not None:
            parts.append(counted(record.cells, "cell"))
        if record.kind in (Kind.PRACTICE, Kind.TABLE):
            parts.append(record.kind.value)
        return " · ".join(parts)

    @property
    def status(self) -> str:
        """Moves against par: ``12 moves · par 25``."""
        record = self.record
        score = counted(record.score, "move")
        if not self.playing:
            score = f"Won in {record.score}" if self.game.position.won else f"Resigned at {score}"
        if record.par is not None:
            return f"{score} · {par_name(record.par_state is ParState.PROVED)} {record.par}"
        return f"{score} · unwinnable" if record.par_state is ParState.UNWINNABLE else score

    @property
    def plan(self) -> tuple[Move, ...]:
        return from_codes(self.record.plan)

    @property
    def hint(self) -> Hint | None:
        step = self.record.hint_step
        if step < HINT_CARD or not self.record.plan:
            return None
        return hint_of(self.plan[0], show_destination=step >= HINT_MOVE)

    def scene(self) -> Scene:
        return scene_of(
            self.game.position,
            last_step=self.game.last_step,
            hint=self.hint,
            title=self.title,
            status=self.status,
            deck=Deck(self.record.preferences.deck),
        )
