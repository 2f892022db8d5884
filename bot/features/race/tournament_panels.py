"""A tournament's card and podium, and what it shows a member in private."""

from discord.utils import format_dt

from bot.chat.fitting import add_in_rows
from bot.chat.layout import Panel, small
from bot.features.play.actions import DealNew
from bot.features.play.wording import move_count
from bot.features.race import actions, panels, queries, standings
from bot.features.race.modes import title_of
from bot.features.race.panels import MEDALS, countdown, heading
from bot.features.race.tables import LIVE, Contest, ContestGame, Entrant, Outcome, Stage
from bot.features.study.actions import ShowReview
from bot.games.actions import Button, Style
from bot.games.model import Snapshot
from bot.locales import _, listed, ngettext, number

_NAMED_ON_CARD = 3  # for each number of deals played
_NAMED_ON_PODIUM = 8  # since any number can tie


def play_button(contest: Contest) -> Button:
    return Button(_("Play"), actions.PlayTournament(contest.id), Style.SUCCESS)


def score_line(contest: Contest, one: Entrant) -> str:
    won = _("{wins} of {deals} won", wins=one.wins, deals=contest.deal_count)
    margin = _("{n} over par", n=one.over_par) if one.over_par else _("level with par")
    return f"{won} · {margin}" if one.wins else won


def _players(count: int) -> str:
    return ngettext("{n} player", "{n} players", count)


def _timetable(contest: Contest) -> str:
    if contest.stage is Stage.WAITING:
        now = _("I am choosing the deals.")
    elif contest.stage is Stage.PLAYING:
        now = _("Ends {when}.", when=countdown(contest.due_at))
    else:
        now = _("It has ended.")
    if not contest.repeat_at:
        return now
    later = _("The next one opens on {when}.", when=format_dt(contest.repeat_at, "f"))
    return " ".join([now, _("It repeats every week.") if contest.stage in LIVE else later])


def card(view: Snapshot, contest: Contest) -> Panel:
    """Not even who has won a deal is shown, as others would know what is enough."""
    counts = standings.by_deals_played(view.db, contest)
    if contest.stage is Stage.FINISHED:
        panel = Panel(heading(contest), _timetable(contest), small(_players(sum(counts.values()))))
        return panel.buttons(panels.result_button(contest))
    terms = ngettext(
        "{n} sealed deal, for a rating. Play when you like: the fewest moves wins.",
        "{n} sealed deals, from easy to harder, for a rating. Play when you like: most deals won"
        " comes first, then the lowest total against par.",
        contest.deal_count,
    )
    lines = [_progress(view, contest, played, count) for played, count in counts.items()]
    panel = Panel(heading(contest), terms, *lines, small(_timetable(contest)))
    return panel.buttons(play_button(contest))


def _progress(view: Snapshot, contest: Contest, played: int, count: int) -> str:
    shown = panels.view_of(
        view, contest, standings.newest(view.db, contest, played, _NAMED_ON_CARD)
    )
    names = [shown.name(one) for one in reversed(shown.field)]
    who = listed(names)
    if more := count - len(names):
        who = _("{tally} and {n} more", tally=", ".join(names), n=number(more))
    if not played:
        return small(_("**Begun:** {names}", names=who))
    return small(
        _("**Played {n} of {deals}:** {names}", n=played, deals=contest.deal_count, names=who)
    )


def _podium(view: Snapshot, contest: Contest) -> list[str]:
    leaders = standings.leaders(view.db, contest, _NAMED_ON_PODIUM)
    if not (podium := [(place, one) for place, one in leaders if place in MEDALS]):
        return [_("Nobody is on the podium.")]
    shown, lines = panels.view_of(view, contest, [one for _place, one in podium]), []
    for place, one in podium:
        lines += [f"{MEDALS[place]} **{shown.name(one)}**", small(score_line(contest, one))]
    last_place, last = podium[-1]
    if more := standings.as_good_as(view.db, contest, last) - len(podium):
        tied = _("{n} more with the same score", n=number(more))
        lines.append(f"{MEDALS[last_place]} {tied}")
    return lines


def result(view: Snapshot, contest: Contest) -> Panel:
    players = small(_players(standings.count(view.db, contest)))
    review = Button(_("Review"), actions.ShowResult(contest.id, on_result=True))
    return Panel(heading(contest), *_podium(view, contest), players).buttons(review)


def own_result(view: Snapshot, contest: Contest, user_id: int) -> Panel:
    """The podium, the reader's place, and each deal to review or to try."""
    panel = Panel(heading(contest), *_podium(view, contest))
    one, games = queries.entrant(view.db, contest.id, user_id), {}
    if one:
        games, place = queries.games_of(view.db, one), standings.place_of(view.db, contest, one)
        standing = _("Your result does not count here.")
        if place:
            players = number(standings.count(view.db, contest))
            standing = _("**Your place: {place} of {n}**", place=number(place), n=players)
        panel.text(standing, small(f"{score_line(contest, one)} · {panels.rating_line(one)}"))
    for n, drawn in enumerate(queries.deals(view.db, contest.id), 1):
        game = games.get(n)
        panel.text(f"**{n}.** {panels.deal_line(contest, drawn)}", game and small(_ending(game)))
        add_in_rows(
            panel,
            game and Button(_("Review"), ShowReview(game.game_id)),
            Button(_("Try this deal"), DealNew(contest.variant, deal=drawn.deal)),
        )
    return panel


def _ending(game: ContestGame) -> str:
    if game.won_in is not None:
        return move_count(game.won_in)
    return _("resigned") if game.outcome is Outcome.RESIGNED else _("out of time")


def overview(contest: Contest, lead: str | None, may_organise: bool) -> Panel:
    """The answer to /tournament."""
    is_live = contest.stage in LIVE
    panel = Panel(lead, heading(contest), small(_timetable(contest)))
    buttons = [play_button(contest) if is_live else panels.result_button(contest)]
    if may_organise and is_live:
        buttons.append(Button(_("Call off…"), actions.CallOff(contest.id)))
    if may_organise and contest.repeat_at:
        buttons.append(Button(_("Stop repeating"), actions.StopRepeating(contest.id)))
    return add_in_rows(panel, *buttons)


def call_off_question(contest: Contest) -> Panel:
    question = _("Call off **{title}**? Nobody will be placed or rated.", title=title_of(contest))
    panel = Panel(question, _("It will not repeat.") if contest.repeat_at else None)
    return panel.confirm(_("Call it off"), actions.CallOff(contest.id, confirmed=True))
