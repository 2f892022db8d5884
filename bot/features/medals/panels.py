"""What a win has earned, at its ending and in /stats."""

from collections.abc import Iterator
from datetime import date

from bot.chat.layout import Panel, small
from bot.features.daily.challenges import open_in
from bot.features.daily.modes import RankedDaily
from bot.features.daily.periods import Period
from bot.features.medals import rules
from bot.features.medals.rules import Medal, Win
from bot.games.additions import Addition
from bot.games.model import SavedGame, Snapshot
from bot.games.values import Status
from bot.locales import N_, _, day_name, ngettext, number

_NAMES = {Medal.BRONZE: N_("Bronze"), Medal.SILVER: N_("Silver"), Medal.GOLD: N_("Gold")}
_SIGNS = {Medal.BRONZE: "🥉", Medal.SILVER: "🥈", Medal.GOLD: "🥇"}
_EARNED = {
    Medal.BRONZE: N_("🏅 **You have earned a bronze medal!**"),
    Medal.SILVER: N_("🏅 **You have earned a silver medal!**"),
    Medal.GOLD: N_("🏅 **You have earned a gold medal!**"),
}
_TO_GO = {
    Medal.BRONZE: N_("{n} more for bronze"),
    Medal.SILVER: N_("{n} more for silver"),
    Medal.GOLD: N_("{n} more for gold"),
}
_OUT_OF_REACH = {
    Medal.BRONZE: N_("bronze takes {n} in one month"),
    Medal.SILVER: N_("silver takes {n} in one month"),
    Medal.GOLD: N_("gold takes {n} in one month"),
}
_MONTHS_LISTED = 3


def _progress(won: set[date], today: date) -> str:
    """Of the month that holds today, which can still be won unless it has been."""
    days_left = Period.MONTH.span(today)[1].day - today.day + (today not in won)
    month = day_name(today, "yMMMM")
    tally = ngettext("{month}: {n} daily won", "{month}: {n} dailies won", len(won), month=month)
    if not (medal := rules.next_medal(len(won))):
        return tally
    if (to_go := medal - len(won)) > days_left:
        return f"{tally} · {_(_OUT_OF_REACH[medal], n=medal.value)}"
    return f"{tally} · {_(_TO_GO[medal], n=to_go)}"


def _medal_lines(earlier: list[Win], win: Win) -> Iterator[str]:
    before = rules.days_by_month(earlier).get(win.day.replace(day=1), set())
    won = before | {win.day}
    if (medal := rules.medal_for(len(won))) and medal != rules.medal_for(len(before)):
        yield _(_EARNED[medal])
    yield small(_progress(won, max(won)))


def _best_line(view: Snapshot, saved: SavedGame, is_first_daily: bool) -> Iterator[str]:
    earlier, game = rules.wins_before(view, saved), saved.variant.name
    if not earlier.wins:
        yield _("⭐ Your first win at {game}!", game=game)
    elif is_first_daily:
        yield _("⭐ Your first daily win!")
    elif (
        not (saved.hinted or saved.helped)
        and saved.par.moves is not None
        and earlier.best_margin is not None
        and saved.game.score - saved.par.moves < earlier.best_margin
    ):
        if isinstance(saved.mode, RankedDaily):
            yield _("⭐ A personal best in {game} dailies!", game=game)
        else:
            yield _("⭐ A personal best in casual {game}!", game=game)


def earnings(view: Snapshot, saved: SavedGame) -> Addition | None:
    """As things stood when the game was won, however much later its ending is shown."""
    if saved.status is not Status.WON or not saved.mode.in_records:
        return None
    if not isinstance(saved.mode, RankedDaily):
        return Addition([*_best_line(view, saved, False)])
    wins, win = rules.daily_wins(view.db, saved.player_id), Win(saved.id, saved.mode.challenge.day)
    if win not in wins:
        return None
    earlier = wins[: wins.index(win)]
    return Addition([*_best_line(view, saved, not earlier), *_medal_lines(earlier, win)])


def add_to_stats(view: Snapshot, panel: Panel, user_id: int, guild_id: int | None) -> None:
    if not (months := rules.days_by_month(rules.daily_wins(view.db, user_id))):
        return
    lines = [_("**Medals**")]
    for medal in reversed(Medal):
        earned = [one for one in sorted(months) if rules.medal_for(len(months[one])) is medal]
        latest = [day_name(one, "yMMM") for one in reversed(earned[-_MONTHS_LISTED:])]
        if earned:
            listing = ", ".join(latest + ["…"] * (len(earned) > len(latest)))
            lines.append(f"{_SIGNS[medal]} {_(_NAMES[medal])} × {number(len(earned))} · {listing}")
    today = open_in(view, guild_id)[1]
    panel.text(*lines, _progress(months.get(today.replace(day=1), set()), today))
