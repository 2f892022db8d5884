"""A member's line in any standings."""

from collections.abc import Mapping

from bot.chat.escaping import escaped_name
from bot.chat.layout import mention
from bot.features.daily.panels import MEDALS
from bot.features.play.wording import move_count
from bot.games.rankings import Standing
from bot.locales import number

Names = Mapping[int, str]


def placed(row: Standing, names: Names) -> str:
    """A place and its member, who is mentioned only if no name of theirs is stored."""
    name = escaped_name(names[row.user_id]) if row.user_id in names else mention(row.user_id)
    # Bold, because Discord would renumber a plain "4." as an item of a list.
    return f"{MEDALS.get(row.place, f'**{number(row.place)}.**')} {name}"


def day_line(row: Standing, names: Names) -> str:
    return f"{placed(row, names)} · {move_count(row.value)}{' 💡' if row.hinted else ''}"
