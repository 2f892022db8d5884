"""What a daily post says of the one before."""

from itertools import groupby

from bot.chat.layout import Panel
from bot.features.daily import queries as daily
from bot.features.daily import results, servers
from bot.features.daily.challenges import open_in
from bot.features.daily.tables import Challenge, Post
from bot.features.daily_post.panels import Section
from bot.features.leaderboard.lines import placed
from bot.features.recap import queries
from bot.features.recap.actions import ShowRecap
from bot.features.recap.picture import add_picture, chart_of
from bot.games.actions import Button
from bot.games.members import names_in
from bot.games.model import Snapshot
from bot.locales import _, day_name, ngettext


def _button(challenge: Challenge) -> Button:
    return Button(
        _("Recap of {date}", date=day_name(challenge.day, "MMMd")), ShowRecap(challenge.id)
    )


def latest_recap_button(view: Snapshot, guild_id: int | None) -> Button | None:
    """For where there is no post to carry it."""
    post = servers.post_before(view.db, guild_id or 0, open_in(view, guild_id)[1])
    return _button(daily.challenge(view.db, post.challenge_id)) if post else None


def section(view: Snapshot, post: Post) -> Section | None:
    if not (recap := results.recap(view.db, post.guild_id, post.day)):
        return None
    challenge, days = recap.challenge, recap.group_streak
    names = names_in(view.db, post.guild_id, (row.user_id for row in recap.podium))
    heading = f"**{day_name(challenge.day, 'MMMd')}**"
    streak = ngettext("🔥 Server streak: {n} day", "🔥 Server streak: {n} days", days)
    panel = Panel(
        " · ".join([heading, streak if recap.players else _("nobody solved it")]),
        *(
            " · ".join(placed(row, names) + " 💡" * row.hinted for row in tied)
            for _place, tied in groupby(recap.podium, lambda row: row.place)
        ),
    )
    if tallies := queries.tallies(view.db, post.guild_id, challenge.id):
        add_picture(panel, chart_of(challenge, tallies, None))
    return Section(panel, _button(challenge))
