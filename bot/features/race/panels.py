"""A contest's public messages: the card that follows it, a race's call, and the result."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from discord import AllowedMentions, Object
from discord.utils import format_dt

from bot.chat.escaping import escaped_name
from bot.chat.layout import Panel, mention, small
from bot.chat.options import DIFFICULTIES
from bot.engine.variants import VARIANTS
from bot.features.play.actions import DealNew
from bot.features.play.wording import against_par, move_count, par_label
from bot.features.race import actions, queries
from bot.features.race.kinds import Kind
from bot.features.race.modes import title_of
from bot.features.race.placings import placed
from bot.features.race.rules import MOST_RACERS
from bot.features.race.tables import Contest, Draw, Entrant, Outcome, Stage
from bot.games.actions import Button, Style
from bot.games.members import names_in
from bot.games.model import Snapshot
from bot.games.values import Par
from bot.locales import N_, _, listed, ngettext, number
from render.charts.race import Lane, RaceChart, draw_race

_NAME_LENGTH = 24  # so that 25 results fit one message
_LISTED_IN_FULL = 8
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNPLAYED = {
    Stage.LAPSED: N_("This has lapsed."),
    Stage.DECLINED: N_("The invitation was declined."),
    Stage.CALLED_OFF: N_("This was called off."),
}


@dataclass(frozen=True, slots=True)
class ContestView:
    contest: Contest
    field: list[Entrant]
    names: dict[int, str]
    deals: list[Draw]

    def name(self, one: Entrant) -> str:
        if not one.user_id:
            return _("Former player")  # like a name, since it may begin a sentence
        if not (name := self.names.get(one.user_id)):
            return mention(one.user_id)
        return escaped_name(name if len(name) <= _NAME_LENGTH else f"{name[: _NAME_LENGTH - 1]}…")


def view_of(view: Snapshot, contest: Contest, field: list[Entrant] | None = None) -> ContestView:
    """Of the whole field, unless a part of it is given."""
    field = queries.field(view.db, contest.id) if field is None else field
    names = names_in(view.db, contest.guild_id, (one.user_id for one in field if one.user_id))
    return ContestView(contest, field, names, queries.deals(view.db, contest.id))


def pinging(entrants: Iterable[Entrant]) -> AllowedMentions:
    users = [Object(one.user_id) for one in entrants if one.user_id]
    return AllowedMentions(everyone=False, roles=False, users=users)


def countdown(until: datetime) -> str:
    return format_dt(until, "R")


def stopwatch(tenths: int) -> str:
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{rest / 10:04.1f}"


def accept_button(contest: Contest) -> Button:
    return Button(_("Accept"), actions.Begin(contest.id), Style.SUCCESS)


def board_button(contest: Contest) -> Button:
    return Button(_("Open my board"), actions.OpenBoard(contest.id), Style.SUCCESS)


def result_button(contest: Contest) -> Button:
    return Button(_("Result"), actions.ShowResult(contest.id))


def heading(contest: Contest) -> str:
    level = contest.difficulty and _(DIFFICULTIES[contest.difficulty])
    length = _("{n} min", n=contest.minutes) if contest.format.timed else None
    title = f"{contest.format.icon} **{title_of(contest)}**"
    return " · ".join(filter(None, [title, level, length]))


def invitation_text(view: ContestView) -> str:
    (host, guest), game = view.field, VARIANTS[view.contest.variant].name
    names = {"guest": mention(guest.user_id or 0), "host": view.name(host)}
    return _("{guest}, {host} challenges you to a game of {game}.", game=game, **names)


def call_text(contest: Contest, racers: Iterable[Entrant]) -> str:
    if names := listed(mention(one.user_id) for one in racers if one.user_id):
        return _("{title} has started: {racers}", title=title_of(contest), racers=names)
    return _("{title} has started.", title=title_of(contest))


def unplayed_line(contest: Contest) -> str:
    return small(_(_UNPLAYED[contest.stage]))


def card_panel(view: ContestView) -> Panel:
    contest = view.contest
    if contest.stage is Stage.WAITING:
        return _invitation(view) if contest.kind is Kind.DUEL else _lobby(view)
    panel = _duel(view) if contest.kind is Kind.DUEL else _race(view)
    over = contest.stage is Stage.FINISHED
    return panel.buttons(result_button(contest) if over else board_button(contest))


def _invitation(view: ContestView) -> Panel:
    contest = view.contest
    terms = _(
        "One sealed deal, a day to play it, and the fewest moves wins. Lapses {when}.",
        when=countdown(contest.due_at),
    )
    return Panel(heading(contest), invitation_text(view), small(terms)).buttons(
        accept_button(contest), Button(_("Decline"), actions.Leave(contest.id))
    )


def _lobby(view: ContestView) -> Panel:
    contest, names = view.contest, [view.name(one) for one in view.field]
    joined = _("**{n} of {most}:** {names}", n=len(names), most=MOST_RACERS, names=listed(names))
    terms = _(
        "One sealed deal, and the fastest win takes it. I ping you when {host} starts."
        " Lapses {when}.",
        host=names[0],
        when=countdown(contest.due_at),
    )
    return Panel(heading(contest), joined, small(terms)).buttons(
        Button(_("Join"), actions.Join(contest.id), Style.SUCCESS, len(names) >= MOST_RACERS),
        Button(_("Leave"), actions.Leave(contest.id)),
        Button(_("Start"), actions.Begin(contest.id), Style.PRIMARY, len(names) < 2),
    )


def _duel(view: ContestView) -> Panel:
    """How one player did is kept from the other, who would know what is enough."""
    lines = (
        _("{name} has yet to finish.", name=view.name(one))
        if one.playing
        else _("{name} has finished.", name=view.name(one))
        for one in view.field
    )
    ends = _("Fewest moves wins. Ends {when}.", when=countdown(view.contest.due_at))
    in_play = view.contest.stage is Stage.PLAYING
    return Panel(heading(view.contest), *lines, small(ends) if in_play else None)


def _progress(one: Entrant) -> str:
    match one.outcome:
        case Outcome.WON:
            return stopwatch(one.tenths or 0)
        case Outcome.RESIGNED:
            return _("resigned")
        case Outcome.ABSENT:
            return _("did not start")
        case Outcome.PLAYING if not one.game_id:
            return _("not started")
    return ngettext("{n} card home", "{n} cards home", one.home)


def _outage_notice(contest: Contest) -> list[str]:
    notice = _("This race is unrated, because an outage interrupted it.")
    return [notice] if contest.interrupted else []


def _race(view: ContestView) -> Panel:
    contest, in_play = view.contest, view.contest.stage is Stage.PLAYING
    lanes = tuple(Lane(one.home, one.playing) for one in view.field)
    chart = RaceChart(title_of(contest), _("Cards home") if in_play else _("Finished"), lanes)
    alt = _("Cards home, lane by lane: {counts}", counts=listed(lane.home for lane in lanes))
    numbered = [(f"`{n}`\u00a0{view.name(one)}", one) for n, one in enumerate(view.field, 1)]
    if len(numbered) <= _LISTED_IN_FULL:
        lines = [f"{name} · {_progress(one)}" for name, one in numbered]
    else:  # or the picture would be pushed off a phone's screen
        lines = [small(" ".join(name for name, one in numbered))]
    awaited = any(one.playing and not one.game_id for one in view.field)
    if awaited and contest.seen_at < contest.latest_start:
        when = format_dt(contest.latest_start, "T")
        clock = _("Your clock starts with your board, or at {when} at the latest.", when=when)
        lines.append(small(clock))
    elif in_play:
        last = max(one.deadline(contest) for one in view.field if one.playing)
        lines.append(small(_("Ends {when}.", when=countdown(last))))
    lines += _outage_notice(contest)
    panel = Panel(heading(contest))
    return panel.picture("race.png", partial(draw_race, chart), alt, lambda: alt).text(*lines)


def _performance(contest: Contest, one: Entrant) -> str:
    is_race = contest.kind is Kind.RACE
    if one.outcome is not Outcome.WON:
        return _progress(one) if is_race or one.outcome is Outcome.RESIGNED else _("out of time")
    return _progress(one) if is_race else move_count(one.score)


def rating_line(one: Entrant) -> str:
    if one.rating is None:
        return _("unrated")
    change = f"{one.rating_change:+}".replace("-", "−")
    return _("rating {rating} ({change})", rating=number(one.rating), change=change)


def deal_line(contest: Contest, drawn: Draw) -> str:
    name = f"{VARIANTS[contest.variant].name} #{drawn.deal}"
    return " · ".join(filter(None, [name, par_label(drawn.par)]))


def _details(contest: Contest, one: Entrant, par: Par) -> str:
    won = one.outcome is Outcome.WON
    moves = move_count(one.score) if won and contest.kind is Kind.RACE else None
    margin = against_par(one.score, par) if won and par.moves else None
    return " · ".join(filter(None, [moves, margin, rating_line(one)]))


def _verdict(view: ContestView, firsts: list[Entrant]) -> str:
    if len(firsts) == 1:
        return _("**{name} wins!**", name=view.name(firsts[0]))
    return _("**A draw.**") if view.contest.kind is Kind.DUEL else _("**A dead heat.**")


def result_panel(view: ContestView) -> Panel:
    contest, places = view.contest, placed(view.contest, view.field)
    (drawn,) = view.deals
    came = any(one.score for one in view.field)
    firsts = [one for place, one in places if place == 1]
    lines = [heading(contest), _verdict(view, firsts) if came else _("Nobody made a move.")]
    lines += _outage_notice(contest)
    in_full = len(places) if len(places) <= _LISTED_IN_FULL else len(MEDALS)
    for row, (place, one) in enumerate(places):
        mark = (came and one.outcome is Outcome.WON and MEDALS.get(place)) or f"**{place}.**"
        line = f"{mark} {view.name(one)} · {_performance(contest, one)}"
        details = _details(contest, one, drawn.par)
        # A crowd is set close, so that its winner is still on a phone's screen.
        lines += [line, small(details)] if row < in_full else [small(f"{line} · {details}")]
    voided = (view.name(one) for one in view.field if one.voided)
    lines += [small(_("The result of {name} was voided.", name=name)) for name in voided]
    return (
        Panel(*lines)
        .text(small(deal_line(contest, drawn)))
        .buttons(
            Button(_("Rematch"), actions.Rematch(contest.id), Style.SUCCESS),
            Button(_("Review"), actions.ReviewMine(contest.id)),
            Button(_("Try this deal"), DealNew(contest.variant, deal=drawn.deal)),
        )
    )
