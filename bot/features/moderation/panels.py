"""What a moderator sees."""

from collections.abc import Mapping

from discord import SelectOption

from bot.chat.escaping import escaped_name
from bot.chat.layout import Panel, mention, small
from bot.features.moderation import actions
from bot.features.moderation.queries import Record, Result, Source
from bot.features.play.wording import move_count, par_label
from bot.games.actions import Button, Style
from bot.locales import _, day_name, ngettext

_EXCLUDED_LISTED = 100


def server_panel(excluded: Mapping[int, str | None]) -> Panel:
    panel = Panel(
        _("**Moderation**"),
        _("`/moderate member:` shows how their results were made, and can void or exclude."),
    )
    if excluded:
        options = [
            SelectOption(label=name or str(user_id), value=str(user_id))
            for user_id, name in excluded.items()
        ]
        prompt = ngettext("{n} excluded member", "{n} excluded members", len(options))
        panel.menu(prompt, options[:_EXCLUDED_LISTED], actions.PickExcluded)
    return panel.buttons(
        Button(_("New all-time table…"), actions.StartAfresh(Source.DAILY)),
        Button(_("New ratings…"), actions.StartAfresh(Source.CONTEST)),
    )


def afresh_question(source: Source) -> Panel:
    if source is Source.DAILY:
        question = _("**Start the daily's all-time table afresh, from the open challenge?**")
        kept = _("Weeks, months and streaks are not touched.")
    else:
        question = _("**Start everyone's rating for duels, races and tournaments afresh?**")
        kept = _("Earlier contests can't be voided after this.")
    readable = _("The old table stays under **Earlier** in /leaderboard. This can't be undone.")
    confirmed = actions.StartAfresh(source, confirmed=True)
    return Panel(question, kept, readable).confirm(_("Start afresh"), confirmed)


def _duration(seconds: int | None) -> str:
    if seconds is None:
        return _("duration unknown")
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return _("{hours} h {minutes} min", hours=hours, minutes=minutes)
    if minutes:
        return _("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)
    return _("{seconds} s", seconds=seconds)


def _lines(number: int, result: Result) -> list[str]:
    score = _("no win") if result.score is None else move_count(result.score)
    inputs = _("inputs unknown")
    if result.inputs is not None:
        inputs = ngettext("{n} input", "{n} inputs", result.inputs)
    title = f"~~{result.title}~~" if result.voided else result.title
    heading = f"**{number}.** {title}", day_name(result.day, "MMMd"), result.voided and _("voided")
    facts = score, par_label(result.par), result.hinted and "💡", _duration(result.seconds), inputs
    return [" · ".join(part for part in line if part) for line in (heading, facts)]


def record_panel(record: Record) -> Panel:
    user_id, page = record.user_id, record.page
    name = escaped_name(record.name) if record.name else mention(user_id)
    excluded = _("Excluded from this server's standings.") if record.excluded else None
    panel, buttons = Panel(f"**{name}**", excluded), []
    for number, result in enumerate(record.results, 1):
        panel.text(*_lines(number, result))
        label = _("Restore {n}", n=number) if result.voided else _("Void {n}", n=number)
        change = actions.SetVoided(user_id, page, result.source, result.id, not result.voided)
        buttons.append(Button(label, change))
    meaning = _("An input is one tap or one typed line, however many moves it holds.")
    panel.text(small(meaning) if record.results else _("They have no results here."))
    exclude = Button(_("Exclude"), actions.SetExcluded(user_id, True), Style.DANGER)
    readmit = Button(_("Readmit"), actions.SetExcluded(user_id, False), Style.SUCCESS)
    return panel.buttons(*buttons).buttons(
        Button(_("Newer"), actions.ShowRecord(user_id, page - 1)) if page else None,
        Button(_("Older"), actions.ShowRecord(user_id, page + 1)) if record.has_older else None,
        readmit if record.excluded else exclude,
    )
