"""Reading a simulated message as a person would."""

import discord


def _parts(components):
    for part in components:
        yield part
        yield from _parts(getattr(part, "children", ()))


def _of(message, kind):
    message = getattr(message, "message", message)
    return [part for part in _parts(message.components) if isinstance(part, kind)]


def text(message):
    lines = (part.content for part in _of(message, discord.TextDisplay))
    return "\n".join(lines).replace("\ufe0e", "")  # which nobody sees


def buttons(message):
    return {part.label: part for part in _of(message, discord.Button)}


def menus(message):
    return _of(message, discord.SelectMenu)


def alt_text(message):
    galleries = _of(message, discord.MediaGalleryComponent)
    return "\n".join(item.description for gallery in galleries for item in gallery.items)


def files(message):
    return [attachment.filename for attachment in message.attachments]
