"""What contests add to boards, /stats and /leaderboard."""

from bot.chat.layout import Panel, small
from bot.features.play.board_messages import RefreshBoard
from bot.features.race import actions, queries, ratings
from bot.features.race.best_scores import best_score
from bot.features.race.modes import InContest
from bot.features.race.panels import countdown, result_button, stopwatch, unplayed_line
from bot.features.race.placings import placed
from bot.features.race.tables import UNPLAYED, Outcome, Stage
from bot.features.race.tournament_panels import score_line
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.delivery import BoardDelivered
from bot.games.model import SavedGame, Snapshot, Transaction
from bot.games.outbox import owe
from bot.games.rankings import Archive, Ranking
from bot.locales import N_, _, ngettext, number

RANKING = Ranking(
    "duels",
    N_("Duels, races and tournaments"),
    N_(
        "Ratings from duels, races and tournaments. Meeting the same member again within a week"
        " counts less."
    ),
    N_("Play a /challenge or a /race to get a rating."),
    ratings.page,
    Archive(ratings.past_eras, ratings.past_page),
)


def contest_state(view: Snapshot, saved: SavedGame) -> Addition | None:
    mode = saved.mode
    if not isinstance(mode, InContest) or not (mode.contest and mode.entrant and mode.game):
        return None
    contest, one = mode.contest, mode.entrant
    if contest.stage in UNPLAYED:
        return Addition([unplayed_line(contest)])
    when = countdown(one.deadline(contest))
    aim = small(_(contest.format.aim, when=when))
    if saved.playing:
        return Addition([aim])
    lines = [score_line(contest, one)] if contest.deal_count > 1 else []
    if one.playing:
        onward = Button(_("Next deal"), actions.OpenBoard(contest.id), Style.SUCCESS)
        return Addition([aim], onward=onward)
    if contest.format.timed and one.tenths is not None:
        lines.append(_("Your time: **{time}**", time=stopwatch(one.tenths)))
    if contest.stage is Stage.FINISHED and not contest.format.open_entry:
        places = placed(contest, queries.field(view.db, contest.id))
        lines += (
            _("**Your place: {place} of {n}**", place=place, n=len(places))
            for place, other in places
            if other.seat == one.seat
        )
    buttons = [result_button(contest)]  # in a large field, few boards are redrawn at the end
    if mode.sealed and contest.format.open_entry:
        lines.append(small(_("The result and the reviews open {when}.", when=when)))
    elif mode.sealed:
        lines.append(small(_("The result and the review come when everyone has finished.")))
        buttons = []
    ending = _("Your time ran out.") if mode.game.outcome is Outcome.TIMED_OUT else None
    return Addition(lines, buttons, result=ending)


class ScoreToBeat:
    """Nearly every deal has none, so a game that had none asks again only each minute."""

    def __init__(self) -> None:
        self._minute, self._without = 0, set[tuple[int, int | None]]()

    def addition(self, view: Snapshot, saved: SavedGame) -> Addition | None:
        if (minute := int(view.now.timestamp() // 60)) != self._minute:
            self._minute, self._without = minute, set()
        if not saved.playing or (shown := (saved.id, saved.guild_id)) in self._without:
            return None
        if (best := best_score(view, saved)) is None:
            self._without.add(shown)
            return None
        line = ngettext("Best on this server: {n} move", "Best on this server: {n} moves", best)
        return Addition([small(line)])


def show_score_to_beat(tx: Transaction, event: BoardDelivered) -> None:
    """A game has no server until its first board is there."""
    if best_score(tx, tx.load(event.game_id)) is not None:
        owe(tx, RefreshBoard(event.game_id))


def add_rating(view: Snapshot, panel: Panel, user_id: int, guild_id: int | None) -> None:
    page = ratings.page(view.db, guild_id, range(0), user_id) if guild_id else None
    if page and (own := page.own):
        panel.text(
            ngettext(
                "**Rating here: {rating}** · place {place} of {players}, after {n} contest",
                "**Rating here: {rating}** · place {place} of {players}, after {n} contests",
                own.days,
                rating=number(own.value),
                place=number(own.place),
                players=number(page.players),
            )
        )
