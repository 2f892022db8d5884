"""Phrases that several messages share."""

from collections.abc import Sequence

import discord

from bot.engine.cards import Suit
from bot.engine.moves import Move
from bot.engine.notation import describe
from bot.engine.position import Position
from bot.engine.rules import Step
from bot.services.saved import counted, par_name

_STEPS_TOLD = 12
_CARDS_TOLD = 6
_AS_TEXT = str.maketrans({suit.symbol: f"{suit.symbol}\ufe0e" for suit in Suit})


def suits_as_text(line: str) -> str:
    """For cards that no picture points out: as emoji, ♣ and ♠ look alike on a dark theme."""
    return line.translate(_AS_TEXT)


def against_par(score: int, par: int, proved: bool) -> str:
    if score == par:
        return f"level with {par_name(proved)}"
    return f"{abs(score - par)} {'over' if score > par else 'under'} {par_name(proved)}"


def told(steps: Sequence[Step]) -> str:
    """How moves were read, and what then went home by itself."""
    lines = [describe(step) for step in steps[-_STEPS_TOLD:]]
    if len(steps) > _STEPS_TOLD:
        lines.insert(0, f"{counted(len(steps) - _STEPS_TOLD, 'move')}, then:")
    if gone := [str(card) for step in steps for card in step.automatic]:
        cards = ", ".join(gone) if len(gone) <= _CARDS_TOLD else f"{len(gone)} cards"
        lines.append(suits_as_text(f"-# {cards} went home."))
    return "\n".join(lines)


def move_option(position: Position, move: Move) -> discord.SelectOption:
    source, run = position.find(move.card)
    what = f"{len(run)} cards from" if len(run) > 1 else "From"
    return discord.SelectOption(label=str(move), value=move.code, description=f"{what} {source}")


def still_winnable(needed: int, proved: bool) -> str:
    if not needed:
        return "can be won with no more moves than those to the foundations"
    moves = counted(needed, "more move")
    return f"can still be won, in {moves} at best" if proved else f"can still be won: I see {moves}"
