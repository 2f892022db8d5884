"""What spectators see, and what a player sees of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from bot.chat.layout import Panel, mention, small
from bot.engine.cards import Suit
from bot.engine.moves import Move
from bot.features.play import wording
from bot.features.play.actions import Reopen, TryDeal
from bot.features.study.actions import NOW, Analyse, PlayFromHere, ShowPosition, StopShowing
from bot.features.study.panels import review_button
from bot.features.watch import actions
from bot.games.actions import Button, Style
from bot.games.additions import Addition
from bot.games.values import Status
from bot.games.views import GameView, Summary
from bot.locales import _, listed
from bot.wording.moves import move_label
from bot.wording.pictures import progress_chart
from render.charts.progress import draw_progress
from render.scene import Deck

_GAMES_LISTED = 9

LiveButton = Callable[[Summary], Button]


def _channels(channel_ids: Sequence[int]) -> str:
    return listed(f"<#{channel_id}>" for channel_id in channel_ids)


def live_title(game: Summary) -> str:
    return f"🔴 {wording.title_line(game)}"


def live_panel(
    view: GameView | Summary, deck: Deck, peekable: bool, added: Sequence[LiveButton]
) -> Panel:
    game = view if isinstance(view, Summary) else view.summary
    panel = Panel(
        live_title(game) if game.playing else wording.title_line(game), wording.standing(game)
    )
    if isinstance(view, Summary):
        _add_progress(panel, game, deck)
    else:
        last = ", ".join(move_label(s.move) for s in reversed(view.recent))
        panel.scene(wording.scene(view))
        panel.text(_("Last moves: {moves}", moves=last) if last else _("At the start of the deal."))
    if not game.playing:
        panel.text(ending(game))
    own = live_buttons(game, isinstance(view, Summary), peekable)
    return panel.buttons(*own, *(button(game) for button in added if game.playing), in_a_row=2)


def ending(game: Summary) -> str:
    """A game with a goal of its own is not won in so many moves, nor lost only by resigning."""
    if not game.goal:
        return wording.result_line(game)
    return _("🎉 **Done!**") if game.status is Status.WON else _("Not this time.")


def live_buttons(game: Summary, sealed: bool, peekable: bool) -> Iterator[Button]:
    if game.playing and not sealed:
        yield Button(_("Suggest"), actions.OfferSuggestions(game.id), Style.PRIMARY)
    if not game.allows_help:
        return
    if game.playing and not sealed:
        yield Button(_("Analysis"), Analyse(game.id, NOW))
        yield Button(_("Earlier moves"), ShowPosition(game.id, NOW))
        yield Button(_("Play from here"), PlayFromHere(game.id, NOW))
        return
    if not game.playing:
        yield review_button(game.id)  # the last board outlasts the seal
    elif peekable:
        yield Button(_("See the board"), ShowPosition(game.id, NOW))
    yield Button(_("Try this deal"), TryDeal(game.id), Style.SUCCESS)


def _add_progress(panel: Panel, game: Summary, deck: Deck) -> None:
    counts = " · ".join(f"{suit.symbol} {game.home[suit]}" for suit in Suit)
    home = _("Cards home: {counts}", counts=counts)
    progress = progress_chart(game.home, game.title, wording.status_line(game), deck)
    panel.picture("progress.png", partial(draw_progress, progress), home)
    panel.text(home, small(_("The cards stay hidden here, so as not to spoil them for others.")))


def closed_panel(game: Summary, reason: str) -> Panel:
    return Panel(f"**{game.title}** · {mention(game.player_id)}", small(reason))


def games_panel(games: Sequence[Summary]) -> Panel:
    numbered = list(enumerate(games[:_GAMES_LISTED], 1))
    lines = (
        f"**{n}.** {mention(one.player_id)} · {one.title}\n{small(wording.status_line(one))}"
        for n, one in numbered
    )
    buttons = (
        Button(_("Watch {n}", n=n), actions.Watch(one.player_id, one.id)) for n, one in numbered
    )
    return Panel(_("**Games to watch**"), *lines).buttons(*buttons)


def tables_panel(
    host_id: int, tables: Mapping[int, int], channel_id: int, own_game: Summary | None
) -> Panel:
    """`tables` has the game in each channel. A table needs no live board, so it is pointed to."""
    host, where = mention(host_id), _channels(list(tables))
    panel = Panel(_("{player} is hosting a table in {channels}.", player=host, channels=where))
    if channel_id in tables:
        panel.buttons(Button(_("Join it"), Reopen(tables[channel_id]), Style.PRIMARY))
    if own_game:
        label = _("Watch {title}", title=own_game.title)
        panel.buttons(Button(label, actions.Watch(host_id, own_game.id)))
    return panel


def suggest_panel(view: GameView) -> Panel:
    if not (options := wording.move_options(view.position)):
        return Panel(_("There is no legal move to suggest."))
    at, player = (view.summary.id, view.summary.revision), mention(view.summary.player_id)
    panel = Panel(_("Suggest a move to {player}. You have one vote per position.", player=player))
    panel.menu(_("Pick a move"), options, partial(actions.PickSuggestion, *at), view.position)
    return panel.buttons(Button(_("Type"), actions.OpenSuggestionBox(*at)))


def watchers_addition(
    game: Summary, shown_in: Sequence[int], votes: Sequence[tuple[Move, int]]
) -> Addition:
    lines = [small(_("Shown live in {channels}", channels=_channels(shown_in)))]
    if votes:
        tally = ", ".join(f"{move_label(move)} ({count})" for move, count in votes[:6])
        lines.insert(0, _("Suggested: {moves}", moves=tally))
    accept = partial(actions.PlaySuggestion, game.id, game.revision)
    suggested = (
        Button(f"{move_label(move)} 👍{count}", accept(move.code), Style.PRIMARY)
        for move, count in votes[:3]
    )
    return Addition(lines, [Button(_("Watchers"), actions.ShowWatchers(game.id)), *suggested])


def showing_panel(game: Summary, shown_in: Sequence[int], peekable: bool | None) -> Panel:
    """The player's own view of who can see their game. Only a sealed one is `peekable` or not."""
    if not shown_in:
        return Panel(
            _("**{title}** has no live board. Use /share in a server's channel.", title=game.title)
        )
    where = _channels(shown_in)
    panel = Panel(_("**{title}** is shown live in {channels}.", title=game.title, channels=where))
    stop = Button(_("Stop showing"), StopShowing(game.id), Style.DANGER)
    if peekable is None:
        return panel.buttons(stop)
    panel.text(_("In public it shows your progress only."))
    if not game.allows_help:
        return panel.buttons(stop)
    who, label = _("Nobody else can see the real board."), _("Let finishers see it")
    if peekable:
        who, label = _("Those who have finished it can see the real board."), _("Hide the board")
    return panel.text(who).buttons(stop, Button(label, actions.AllowPeek(game.id, not peekable)))
