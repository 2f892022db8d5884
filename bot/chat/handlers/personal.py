"""A player's own settings and data."""

from discord import ButtonStyle, SelectOption

from bot.chat.ids import Act
from bot.chat.panel import Panel, button
from bot.chat.requests import InteractionRequest
from bot.chat.routing import action, command
from bot.services.errors import Refusal
from bot.storage.records import Preferences
from render.scene import Deck

_SETTINGS: dict[str, dict[str | bool, str]] = {
    "deck": {
        Deck.FOUR_COLOUR.value: "Deck: four colours",
        Deck.CLASSIC.value: "Deck: classic red and black",
        Deck.COLOUR_BLIND.value: "Deck: colour-blind",
    },
    "text_board": {False: "Board: picture", True: "Board: text only"},
    "watchable": {True: "Watching: allowed", False: "Watching: off"},
}


def _settings_panel(chosen: Preferences) -> Panel:
    panel = Panel("**Your settings**", "-# They follow you to every server.")
    for name, labels in _SETTINGS.items():
        options = [
            SelectOption(label=label, value=str(value), default=getattr(chosen, name) == value)
            for value, label in labels.items()
        ]
        panel.menu("Choose", options, Act.SETTING, name)
    return panel


@command("settings", "Choose your deck, a text-only board, and whether others may watch")
async def settings_command(request: InteractionRequest) -> None:
    await request.send(_settings_panel(await request.services.games.preferences(request.user_id)))


@action(Act.SETTING)
async def _choose(request: InteractionRequest, name: str, _menu: int, picked: str) -> None:
    games = request.services.games
    value = next(value for value in _SETTINGS[name] if str(value) == picked)
    chosen = await games.set_preferences(request.user_id, **{name: value})
    await request.update(_settings_panel(chosen))
    for saved in await games.in_progress(request.user_id):
        request.bot.boards.redraw(saved.record.id)
        request.bot.live.update(saved.record.id)


@command("mydata", "Download everything stored about you, or delete it")
async def mydata_command(request: InteractionRequest) -> None:
    panel = Panel(
        "**Your data**",
        "I store your Discord id, settings, games and daily results, and none of your messages.",
    )
    delete = button("Delete…", Act.ERASE, False, style=ButtonStyle.danger)
    await request.send(panel.buttons(button("Export", Act.EXPORT), delete))


@action(Act.EXPORT)
async def _export(request: InteractionRequest) -> None:
    if not request.can_attach:
        raise Refusal("I need the **Attach Files** permission for that. Ask me in a DM instead.")
    name, data = await request.services.personal.export(request.user_id)
    await request.send(Panel("Everything that I store about you:").file(name, data))


@action(Act.ERASE)
async def _erase(request: InteractionRequest, confirmed: bool) -> None:
    if not confirmed:
        question = Panel(
            "**Delete your games, results, streaks and settings, on every server?**",
            "This can't be undone. If you have played a daily that is still open, a note of that"
            " stays for up to three days, so that it can't be ranked twice.",
        )
        delete = button("Delete everything", Act.ERASE, True, style=ButtonStyle.danger)
        await request.update(question.buttons(delete, button("Cancel", Act.CANCEL)))
        return
    shown = await request.services.spectating.boards_of_player(request.user_id)
    await request.services.personal.erase(request.user_id)
    await request.update(Panel("Your data has been deleted."))
    for board in shown:
        await request.bot.live.remove(board)
