"""The things that can be done on a stage. Every check runs after each."""

from collections import Counter
from typing import NamedTuple

from tests.anything import changes, seals, standings
from tests.anything.stage import SETTLING_IN, Sight
from tests.anything.steps import Step, name_of
from tests.anything.texts import (
    BUTTON,
    MENU,
    TEXT_INPUT,
    Showing,
    Text,
    parts_of,
    past_limits,
    texts_of,
)


def within_limits(step, before, after):
    for showing in step.showings:
        yield from past_limits(showing)


CHECKS = (
    changes.only_the_addressed_game_changes,
    changes.nothing_is_lost_unasked,
    seals.nothing_sealed_is_seen,
    standings.standings_equal_a_recount,
    within_limits,
)


class Broken(AssertionError):
    """Its message has the seed, the steps, and each fault after the name of its check."""


class Control(NamedTuple):
    sight: Sight
    part: dict

    @property
    def name(self):
        return name_of(self.part["custom_id"])

    @property
    def answers_question(self):
        """A question offers a way to decline: Cancel, or a way back to the game at stake."""
        ids = (part.get("custom_id") for part in parts_of(self.sight.components))
        return self.name != "cancel" and ("cancel" in ids or self.name == "replace")


def _controls(sight):
    for part in parts_of(sight.components):
        if part["type"] in (BUTTON, MENU) and part.get("custom_id") and not part.get("disabled"):
            yield Control(sight, part)


class Doing:
    def __init__(self, stage, seed, on_shown=None, checks=CHECKS):
        self.stage, self.seed, self._on_shown, self._checks = stage, seed, on_shown, checks
        self.steps, self.used, self.modes, self.won = [], Counter(), set(), set()
        self.records = stage.records()

    def controls(self, seat, messages=12, *, old=False):
        """What this member can tap here, latest first, or what they once could."""
        sights = [
            sight
            for sight in reversed(self.stage.sights)
            if sight.message.channel_id == seat.channel.id
            and sight.viewer in (None, seat.actor.id)
            and self.stage.is_current(sight) != old
        ]
        return [control for sight in sights[:messages] for control in _controls(sight)]

    async def command(self, seat, name, /, **options):
        told = {key: getattr(value, "name", value) for key, value in options.items()}
        asked = options["move"] if name == "move" else name
        self.used[f"/{name}"] += 1
        step = self.step(seat, f"/{name} {told or ''}", asked)
        return await self.do(step, seat, seat.actor.slash(*seat.where, name, **options))

    async def complete(self, seat, name, option, typed):
        step = self.step(seat, f"begins /{name} {option}:{typed}")

        async def ask():
            choices = await seat.actor.autocomplete(*seat.where, name, option, typed)
            texts = [Text("suggestion", choice["name"]) for choice in choices]
            step.showings.append(Showing(texts, texts, [], seat.actor.id, seat.guild_id))
            found.extend(choice["value"] for choice in choices)

        found = []
        await self.do(step, seat, ask())
        return found

    async def say(self, seat, text, *, mention=False):
        overheard = bool(seat.guild_id) and not mention
        told = f"says {'@Penguin ' * mention}{text!r}"
        step = self.step(seat, told, text, overheard=overheard)
        text = f"<@{self.stage.bot.user.id}> {text}" if mention else text
        sent = seat.actor.send(seat.channel, text) if seat.guild_id else seat.actor.send_dm(text)
        await self.do(step, seat, sent, must_show=not overheard)

    async def tap(self, seat, control, value=None):
        message, custom_id = control.sight.message, control.part["custom_id"]
        age = "" if self.stage.is_current(control.sight) else "old "
        told = f"taps {age}{control.part.get('label', 'menu')!r} ({custom_id}) {value or ''}"
        step = self.step(seat, told, control.name, ids=(custom_id, *([value] if value else [])))
        step.answers_question = control.answers_question
        self.used[control.name] += 1

        async def tap_as_it_was():
            # The client shows the message as it was; Discord holds it as it is.
            held, now = self.stage.env.backend.messages[message.channel_id], message.components
            deleted = message.id not in held
            held[message.id], message.components = message, control.sight.components
            self.stage.on_dispatch = lambda: setattr(message, "components", now)
            handle = next(m for m in seat.channel.history(viewer=seat.actor) if m.id == message.id)
            if value is None:
                result = await seat.actor.click(handle, custom_id=custom_id)
            else:
                result = await seat.actor.select(handle, [value], custom_id=custom_id)
            if deleted:
                step.showings += self.stage.new_showings()
                held.pop(message.id, None)
            return result

        return await self.do(step, seat, tap_as_it_was())

    async def press(self, seat, name):
        """The latest button of this name, if there is one."""
        control = next((one for one in self.controls(seat) if one.name == name), None)
        return control and await self.tap(seat, control)

    async def submit(self, seat, opened, text):
        box = opened.modal
        fields = [p["custom_id"] for p in parts_of(box["components"]) if p["type"] == TEXT_INPUT]
        step = self.step(seat, f"types {text!r} in the box", text, ids=(box["custom_id"],))
        await self.do(step, seat, seat.actor.submit_modal(opened, dict.fromkeys(fields, text)))

    async def wait(self, seconds):
        await self.do(Step(f"{seconds} s pass"), None, self.stage.env.advance_time(seconds))

    async def restart(self):
        await self.do(Step("the bot restarts"), None, self.stage.restart())
        await self.wait(SETTLING_IN)

    def step(self, seat, told, asked="", **more):
        return Step(f"{seat} {told}", seat.actor.id, seat.channel.id, asked, **more)

    async def do(self, step, seat, doing, *, must_show=False):
        self.steps.append(step)
        try:
            result = await doing
        except Exception as error:
            raise self._broken([f"answered: {error!r}"]) from error
        step.showings += self.stage.new_showings()
        if box := getattr(result, "modal", None):
            parts = list(parts_of(box["components"]))
            texts = [Text("box title", box["title"]), *texts_of(parts)]
            step.showings.append(Showing(texts, texts, parts, seat.actor.id, seat.guild_id))
        for showing in step.showings if self._on_shown else ():
            self._on_shown(showing, step)

        before, self.records = self.records, self.stage.records()
        faults = [f"answered: {fault}" for fault in self._unanswered(step, result, must_show)]
        for check in self._checks:
            faults += [f"{check.__name__}: {one}" for one in check(step, before, self.records)]
        if faults:
            raise self._broken(faults)
        for game in self.records.games.values():
            self.modes.add(mode := self.records.mode_of(game))
            self.won |= {mode} if game.status == "WON" else set()
        return result

    def _unanswered(self, step, result, must_show):
        if errors := [*self.stage.errors(), *self.stage.env.errors]:
            yield f"the bot reported {errors}"
        if hasattr(result, "acknowledged"):
            must_show = not step.ids  # a tap may leave its message as it was
            if not result.acknowledged:
                yield "the request was not acknowledged"
        if must_show and not any(showing.texts for showing in step.showings):
            yield "nothing was shown"

    def _broken(self, faults):
        steps = (f"{n:4} {step.told[:150]}" for n, step in enumerate(self.steps, 1))
        shown = [w[:200] for one in self.steps[-1].showings for k, w in one.texts if k == "text"]
        ending = f"Seed {self.seed} fails at step {len(self.steps)}, which showed {shown}"
        return Broken("\n".join([*steps, ending, *faults]))
