"""Commands, their options and their choices, in each of Discord's locales that we speak."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.locales import ENGLISH, catalogue, language_of

NAME = "name"  # the context, in a catalogue, of a command's or an option's name
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if (language := language_of(locale.value)) == ENGLISH:
            return None
        if context.location in _NAMES:
            return catalogue(language).pgettext(NAME, string.message)
        return catalogue(language).gettext(string.message)
