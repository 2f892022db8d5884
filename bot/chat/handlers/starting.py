"""Starting a game, and coming back to one."""

from discord import ButtonStyle, app_commands

from bot.chat.handlers.options import GameOption
from bot.chat.ids import Act
from bot.chat.panel import Panel, button
from bot.chat.panels.board import return_buttons
from bot.chat.panels.help import help_panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import action, command
from bot.engine.deals import LAST_DEAL
from bot.engine.variants import PENGUIN, VARIANTS
from bot.services.dealer import Dealt, Order
from bot.services.errors import GameInProgress, Refusal
from bot.solver.results import Difficulty
from bot.storage.records import Kind

_MOST_CELLS = max(variant.cells for variant in VARIANTS.values())


@command(
    "play",
    "Deal a new game",
    deal="A deal's number; without one, you get a deal that is proved winnable",
    private="Only you see the board",
    game="Penguin, or one of its cousins",
    difficulty="How hard a deal to pick",
    cells="Play with fewer cells",
    together="Open a table where anyone in this channel may move",
)
@app_commands.choices(
    difficulty=[app_commands.Choice(name=level.title(), value=level.value) for level in Difficulty]
)
async def play_command(
    request: InteractionRequest,
    deal: app_commands.Range[int, 1, LAST_DEAL] | None = None,
    private: bool = False,
    game: GameOption = PENGUIN,
    difficulty: str | None = None,
    cells: app_commands.Range[int, 0, _MOST_CELLS] | None = None,
    together: bool = False,
) -> None:
    if together and request.in_bot_dm:
        raise Refusal("A table needs other people: open it in a channel.")
    request.expects_public = not private
    level = Difficulty(difficulty) if difficulty else None
    await _start(request, Order(game, deal, cells, level, private, together))


@action(Act.NEW_GAME)
async def _new_game(
    request: InteractionRequest,
    variant: str,
    private: bool = False,
    deal: int | None = None,
    cells: int | None = None,
    difficulty: Difficulty | None = None,
    give_up: int | None = None,
) -> None:
    await _start(request, Order(VARIANTS[variant], deal, cells, difficulty, private), give_up)


@action(Act.TRY_DEAL)
async def _try_deal(request: InteractionRequest, game_id: int) -> None:
    services = request.services
    saved = await services.games.load(game_id)
    record = saved.record
    if record.challenge_day:
        dealt = await services.daily.open(
            request.user_id, request.guild_id, saved.variant, record.challenge_day
        )
        await show_dealt(request, dealt)
    else:
        await _start(request, Order(saved.variant, record.deal, record.cells))


async def _start(request: InteractionRequest, order: Order, give_up: int | None = None) -> None:
    dealer = request.services.dealer
    try:
        dealt = await dealer.start(order, request.user_id, request.channel_id, give_up)
    except GameInProgress as in_the_way:
        await request.send(_question(in_the_way, order))
    else:
        await show_dealt(request, dealt, anew=give_up is None)


def _question(in_the_way: GameInProgress, order: Order) -> Panel:
    record = in_the_way.saved.record
    if record.kind is Kind.TABLE:
        panel = Panel("This channel already has a table. Its host can close it with /resign.")
        return panel.buttons(button("Join it", Act.OPEN, record.id, style=ButtonStyle.primary))
    wanted = order.variant.id, order.private, order.deal, order.cells, order.difficulty
    return Panel(str(in_the_way)).buttons(
        button("Resume it", Act.OPEN, record.id, style=ButtonStyle.primary),
        button("Resign and deal", Act.NEW_GAME, *wanted, record.id, style=ButtonStyle.danger),
    )


async def show_dealt(request: InteractionRequest, dealt: Dealt, *, anew: bool = True) -> None:
    """Show a game that has just been opened, and end the one that it replaced."""
    boards, old = request.bot.boards, dealt.replaced
    note = f"-# This takes the place of {old.title}." if old else None
    await boards.show(request, dealt.saved, note, anew=anew)
    if old:
        request.bot.live.update(old.record.id)
        if old.record.log:
            boards.redraw(old.record.id)
        else:
            request.bot.spawn(boards.remove(old.record))


@command("board", "Show your board again, or switch to another of your games")
async def board_command(request: InteractionRequest) -> None:
    games = request.services.games
    saved = await games.resolve(request.turn())
    others = await games.in_progress(request.user_id)
    if not saved.playing and others:
        saved = await games.reopen(request.turn(others[0].record.id))
    await request.bot.boards.show(request, saved)
    if others := [other for other in others if other.record.id != saved.record.id]:
        await request.send(
            Panel("-# Also in progress:").buttons(*return_buttons(others), in_a_row=1)
        )


@action(Act.OPEN)
async def _reopen(request: InteractionRequest, game_id: int) -> None:
    saved = await request.services.games.reopen(request.turn(game_id))
    await request.bot.boards.show(request, saved, anew=True)


@command("help", "Learn to play in a minute", game="Penguin, or one of its cousins")
async def help_command(request: InteractionRequest, game: GameOption = PENGUIN) -> None:
    await request.send(await help_panel(game, request.can_attach))
