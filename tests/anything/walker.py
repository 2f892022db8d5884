"""Members who do anything in any order. Commands and buttons are found, never listed."""

import random
from collections import Counter

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.engine.options import legal_moves
from bot.solver import search
from tests.anything.doing import CHECKS, Doing
from tests.anything.errands import ERRANDS
from tests.anything.pages import Page
from tests.anything.records import game_of
from tests.anything.stage import staged

MANAGERS_COMMANDS_WALKED = {"setup"}  # the others may change results by decree
SAMPLES = {
    "date": ["yesterday", "today", "tomorrow", "1 December 2025", "Daily #335", "soon"],
    "time": ["9am", "18:30", "00:00", "23:59", "teatime"],
    "timezone": ["UTC", "Tokyo", "Pacific Time", "Pacific/Kiritimati", "IST", "Atlantis"],
    "deal": [1, 2, 3, 617],
    "cells": [4, 5, 6, 7],
    "count": [1, 2, 5, 2000],
    "minutes": [1, 5, 20],
    "difficulty": ["easy", "medium"],  # the others take seconds to find
}
WORDS = ["undo", "redo", "hint", "help", "restart", "board", "4d", "3 to cell", "9 9", "nice one!"]
SECONDS = [5, 40, 300, 1900, 3700, 7 * 3600, 13 * 3600, 24 * 3600]
_SELDOM = {"game": 0.12, "cells": 0.1, "difficulty": 0.1}  # each costs longer searches
_RARE_TAPS = {"erase": 0.5, "nothing": 0.2}


class Walker(Doing):
    def __init__(self, stage, seed, on_shown=None, checks=CHECKS):
        super().__init__(stage, seed, on_shown, checks)
        self.random = random.Random(seed)
        self.seat = stage.seats[-1]
        self._pages = {seat.name: Page(self, seat) for seat in stage.seats}

    async def walk(self, steps):
        """So many steps at least, with every errand somewhere among them."""
        for done, errand in enumerate(self.random.sample(ERRANDS, len(ERRANDS)), 1):
            in_servers = [seat for seat in self.stage.seats if seat.guild_id]
            self.seat = self.random.choice(in_servers)
            await errand(self, self.seat)
            while len(self.steps) < steps * done / len(ERRANDS):
                await self._anything()

    def neighbours(self, seat):
        return [one for one in self.stage.seats if one.channel is seat.channel and one != seat]

    async def _anything(self):
        seats = self.stage.seats
        elsewhere = [seat for seat in seats if seat.name == self.seat.name]
        nearby = self.neighbours(self.seat) or seats
        (among,) = self.random.choices([[self.seat], nearby, elsewhere, seats], [11, 5, 2, 2])
        self.seat = self.random.choice(among)
        doings = {
            self._any_command: 22,
            self._tap_the_latest: 24,
            self._tap_any: 18,
            self._tap_an_old_one: 8,
            self._type: 22,
            self.use_the_page: 6,
            lambda seat: self.wait(self.random.choice(SECONDS)): 5,
            lambda seat: self.restart(): 1,
        }
        await self.random.choices(list(doings), doings.values())[0](self.seat)

    def _novel(self, names):
        """The index of one, favouring the names that have been used least."""
        alike = Counter(names)
        weights = [_RARE_TAPS.get(n, 1) / alike[n] / (1 + self.used[n]) for n in names]
        return self.random.choices(range(len(names)), weights)[0]

    async def _any_command(self, seat):
        offered = seat.actor.available_commands(*seat.where)
        commands = [
            command
            for command in self.stage.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command) and command.qualified_name in offered
            if (root := command.root_parent or command).default_permissions is None
            or root.name in MANAGERS_COMMANDS_WALKED
        ]
        command = commands[self._novel([f"/{one.qualified_name}" for one in commands])]
        options = {}
        for option in command.parameters:
            if option.required or self.random.random() < _SELDOM.get(option.name, 0.35):
                values = await self._values(seat, command, option)
                if values:
                    options[option.display_name] = self.random.choice(values)
                elif option.required:
                    return
        await self.command(seat, command.qualified_name, **options)

    async def _values(self, seat, command, option):
        server = [one for one in self.stage.seats if one.guild_id == seat.guild_id]
        if option.autocomplete and self.random.random() < 0.4:
            return await self.complete(seat, command.qualified_name, option.display_name, "")
        if choices := [choice.value for choice in option.choices]:
            return [one for one in choices if one in SAMPLES.get(option.name, ())] or choices
        match option.type:
            case OptionType.boolean:
                return [True, True, False]
            case OptionType.user | OptionType.mentionable:
                return [one.actor for one in server] if seat.guild_id else [seat.actor]
            case OptionType.channel:
                return [one.channel for one in server if seat.guild_id]
            case OptionType.role:
                return list(seat.actor.guild.roles.values()) if seat.guild_id else []
            case OptionType.integer | OptionType.number:
                return SAMPLES.get(option.name, [option.min_value or 1, option.max_value or 2])
            case OptionType.string:
                return SAMPLES.get(option.name, WORDS)
        return []

    async def _tap_the_latest(self, seat):
        await self._tap_one(seat, self.controls(seat, 1))

    async def _tap_any(self, seat):
        await self._tap_one(seat, self.controls(seat, 40))

    async def _tap_an_old_one(self, seat):
        await self._tap_one(seat, self.controls(seat, 40, old=True))

    async def _tap_one(self, seat, controls):
        if not controls:
            return
        control = controls[self._novel([one.name for one in controls])]
        values = [option["value"] for option in control.part.get("options", ())]
        result = await self.tap(seat, control, self.random.choice(values or [None]))
        # simcord cannot submit a box whose message has been deleted.
        if result.modal and self.stage.stands(control.sight.message):
            await self.submit(seat, result, self._text(seat))

    async def use_the_page(self, seat):
        page = self._pages[seat.name]
        if not page.tab or self.random.random() < 0.5:
            if not any(one.name == "full-screen" for one in self.controls(seat, 2)):
                await self.press(seat, "more")
            if await self.press(seat, "full-screen"):
                await page.follow_link()
        for _ in range(4):
            if page.tab:
                await page.do_anything()

    async def _type(self, seat):
        text, way = self._text(seat), self.random.random()
        if way < 0.6:
            await self.command(seat, "move", move=text)
        else:
            await self.say(seat, text, mention=way < 0.75)

    def _game_in_mind(self, seat):
        player = self.records.players.get(seat.actor.id)
        playing = [game for game in self.records.games.values() if game.status == "PLAYING"]
        touched = [game for game in playing if player and game.id == player.current_game_id]
        here = [game for game in playing if game.channel_id == seat.channel.id]
        return next(iter(touched + here[::-1]), None)

    def winning_moves(self, seat):
        if not (game := self._game_in_mind(seat)):
            return []
        solve = search.shortest if game.id in self.records.tries else search.solve
        return [step.move.text for step in solve(game_of(game).position).line]

    def _text(self, seat):
        game, luck = self._game_in_mind(seat), self.random.random()
        moves = []
        if game and luck < 0.2:
            moves = [move.text for move in legal_moves(game_of(game).position)]
            moves = self.random.sample(moves, min(1, len(moves)))
        elif luck < 0.8:
            moves = self.winning_moves(seat)[: self.random.choice([1, 3, 8, 150, 150])]
        return ", ".join(moves) or self.random.choice(WORDS)

    async def play_well(self, seat, moves=None):
        await self.command(
            seat, "move", move=", ".join(self.winning_moves(seat)[:moves]) or "board"
        )


async def walk(seed, steps, *, locales=None, on_shown=None, checks=CHECKS):
    """Raises `Broken` at the first fault, and otherwise returns the walker.

    `locales` gives a Discord locale to any name in `stage.MEMBERS` or `stage.SERVERS`.
    `on_shown` is called with each `Showing` and its `Step`, before the checks.
    """
    async with staged(seed, locales) as stage:
        walker = Walker(stage, seed, on_shown, checks)
        await walker.walk(steps)
        return walker
