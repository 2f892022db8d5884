"""The messages in the source. To bring each catalogue up to date with them:

python -m tests.locales.catalogues [NEW_LANGUAGE]
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir
from discord import app_commands

from bot.app import create_bot
from bot.chat.translator import NAME
from bot.locales import ENGLISH, FOLDER, LANGUAGES
from bot.settings import Settings

ROOT = Path(__file__).parents[2]
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_HEADER = """\
# Penguin's messages. The translations are model-written, and no native speaker has checked them.
# docs/translating.md says how to correct one."""


def commands():
    bot = create_bot(Settings(database_url="sqlite:///never-opened.db"))
    return list(bot.tree.walk_commands())


@cache
def extracted():
    notes = {"comment_tags": ["Translators:"], "strip_comment_tags": True}
    return list(extract_from_dir(ROOT / "bot", keywords=_KEYWORDS, **notes))


@cache
def template():
    found = Catalog(header_comment=_HEADER)
    for file, _line, message, comments, context in extracted():
        places = [(f"bot/{Path(file).as_posix()}", None)]
        found.add(message, locations=places, auto_comments=comments, context=context)
    for command in commands():
        options = command.parameters if isinstance(command, app_commands.Command) else ()
        for name in (command.name, *(option.display_name for option in options)):
            found.add(name, context=NAME)
    return found


def read(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return pofile.read_po(file)


def write(language, translations, plural_forms=None):
    """`translations` has the text for each context and id. Whatever is stale is dropped."""
    made = Catalog(language, header_comment=_HEADER, project="Penguin", version="", fuzzy=False)
    if plural_forms:
        made.mime_headers = [("Plural-Forms", plural_forms)]
    for message in filter(lambda one: one.id, template()):
        text = translations.get((message.context, message.id))
        notes = {"locations": message.locations, "auto_comments": message.auto_comments}
        made.add(message.id, text, context=message.context, **notes)
        made.get(message.id, message.context).flags.clear()
    with (FOLDER / f"{language}.po").open("wb") as file:
        header = f'{_HEADER}\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        header += f'"Plural-Forms: {made.plural_forms}\\n"\n'
        file.write(f'{header}"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
        pofile.write_po(file, made, width=100, omit_header=True, include_lineno=False)


def translations_in(language):
    return {(one.context, one.id): one.string for one in read(language) if one.id}


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, translations_in(language), read(language).plural_forms)
    for language in set(sys.argv[1:]) - set(TRANSLATED):
        write(language, {})
