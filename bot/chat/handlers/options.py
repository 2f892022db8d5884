"""Options that several commands take."""

from discord import app_commands

from bot.chat.routing import Interaction
from bot.engine.variants import VARIANTS, Variant


class _GameChoice(app_commands.Transformer):
    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=game.name, value=game.id) for game in VARIANTS.values()]

    async def transform(self, interaction: Interaction, value: str) -> Variant:  # type: ignore[override]
        return VARIANTS[value]


GameOption = app_commands.Transform[Variant, _GameChoice]
