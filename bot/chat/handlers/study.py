"""Looking back: reviews, replays, analysis, and practice from any position."""

import asyncio
from dataclasses import replace

from bot.chat.handlers.starting import show_dealt
from bot.chat.ids import Act, custom_id
from bot.chat.panel import Panel, button
from bot.chat.panels.board import heading
from bot.chat.panels.pictures import NO_PICTURES
from bot.chat.panels.study import mistake_panel, position_panel, review_panel
from bot.chat.panels.wording import suits_as_text
from bot.chat.requests import InteractionRequest
from bot.chat.routing import action, command
from bot.engine.game import Game
from bot.engine.variants import VARIANTS
from bot.services.challenges import solution_of
from bot.services.errors import Refusal
from bot.services.review import Outlook, before_move
from bot.services.saved import SavedGame, challenge_title, counted
from bot.services.scenes import scenes_of_line
from bot.solver.results import Verdict
from render.replay import draw_replay
from render.scene import Deck

_MOVES_WRITTEN_OUT = 120


async def _current_id(request: InteractionRequest) -> int:
    return (await request.services.games.resolve(request.turn())).record.id


async def _position(saved: SavedGame, number: int) -> tuple[int, Game]:
    """The game before a numbered move; for any other number, as it stands."""
    if 1 <= number <= saved.game.moves_made:
        return number, await asyncio.to_thread(before_move, saved.game, number)
    return saved.game.moves_made + 1, saved.game


@command("review", "See which of your moves were best, and what was better")
async def review_command(request: InteractionRequest) -> None:
    game_id = await _current_id(request)
    request.retry_id = custom_id(Act.REVIEW, game_id)
    await _review(request, game_id)


@action(Act.REVIEW)
async def _review(request: InteractionRequest, game_id: int, in_place: bool = False) -> None:
    saved = await request.services.spectating.study(game_id, request.user_id)
    review = await request.services.reviews.of(saved.game, request.user_id)
    await request.answer(await review_panel(saved, review, request.can_attach), in_place=in_place)


@action(Act.MISTAKE)
async def _mistake(request: InteractionRequest, game_id: int, index: int) -> None:
    services = request.services
    saved = await services.spectating.study(game_id, request.user_id)
    review = await services.reviews.of(saved.game, request.user_id)
    if not 0 <= index < len(review.mistakes):
        raise Refusal("The game has moved on since that review. Ask for a new one.")
    _, then = await _position(saved, review.mistakes[index].number)
    reader = await services.games.preferences(request.user_id)
    await request.update(
        await mistake_panel(saved, review, index, then, reader, request.can_attach)
    )


@action(Act.STEP)
async def _step(
    request: InteractionRequest, game_id: int, number: int, in_place: bool = False
) -> None:
    saved = await request.services.spectating.look(game_id, request.user_id)
    number, then = await _position(saved, number)
    reader = await request.services.games.preferences(request.user_id)
    panel = await position_panel(saved, number, then, None, reader, request.can_attach)
    await request.answer(panel, in_place=in_place)


@action(Act.ANALYSE)
async def _analyse(
    request: InteractionRequest, game_id: int, number: int, in_place: bool = False
) -> None:
    services = request.services
    saved = await services.spectating.study(game_id, request.user_id)
    number, then = await _position(saved, number)
    outlook = Outlook.of(await services.searches.shortest(then.position, request.user_id))
    reader = await services.games.preferences(request.user_id)
    panel = await position_panel(saved, number, then, outlook, reader, request.can_attach)
    await request.answer(panel, in_place=in_place)


@action(Act.PRACTISE)
async def _practise(request: InteractionRequest, game_id: int, number: int) -> None:
    saved = await request.services.spectating.study(game_id, request.user_id)
    _, then = await _position(saved, number)
    if then.position.won:
        raise Refusal("That game has just been won, so there is nothing left to play.")
    opening = (*then.setup.opening, *(step.move for step in then.line))
    dealt = await request.services.dealer.practise(
        request.user_id, replace(then.setup, opening=opening), saved.record.challenge_id
    )
    await show_dealt(request, dealt)


@command("replay", "Watch your game as an animation", shortest="Show the shortest win instead")
async def replay_command(request: InteractionRequest, shortest: bool = False) -> None:
    game_id = await _current_id(request)
    request.retry_id = custom_id(Act.REPLAY, game_id, shortest)
    await _replay(request, game_id, shortest)


@action(Act.REPLAY)
async def _replay(request: InteractionRequest, game_id: int, shortest: bool = False) -> None:
    services, user_id = request.services, request.user_id
    if shortest:
        await _shortest_win(request, await services.spectating.study(game_id, user_id))
        return
    saved = await services.spectating.look(game_id, user_id)
    if not saved.game.depth:
        raise Refusal("There is no move to replay.")
    panel = await _add_animation(Panel(heading(saved)), request, saved.title, saved.game)
    panel.buttons(button("Shortest win", Act.REPLAY, game_id, True))
    await request.send(panel, private=saved.record.private or request.pressed is not None)


async def _shortest_win(request: InteractionRequest, saved: SavedGame) -> None:
    if saved.record.challenge_id and not saved.record.opening:
        await _solution(request, saved.record.challenge_id)
        return
    start = Game.new(saved.game.setup)
    solution = await request.services.searches.shortest(start.position, request.user_id)
    if solution.verdict is not Verdict.WINNABLE:
        lost = solution.verdict is Verdict.UNWINNABLE
        raise Refusal("This deal cannot be won." if lost else "I found no win for this deal.")
    line = start.play_all(step.move for step in solution.line)
    await _send_win(request, saved.title, line, solution.shortest)


@action(Act.SOLUTION)
async def _solution(request: InteractionRequest, challenge_id: int) -> None:
    challenges = request.services.challenges
    await challenges.allow_spoiler(challenge_id, request.user_id)
    challenge = await challenges.get(challenge_id)
    title = challenge_title(VARIANTS[challenge.variant], challenge.day)
    await _send_win(request, title, solution_of(challenge), challenge.par_proved)


async def _send_win(request: InteractionRequest, title: str, win: Game, proved: bool) -> None:
    kind = "The shortest win" if proved else "The best known win"
    panel = Panel(f"**{title}**", f"{kind}: {counted(win.score, 'move')}")
    await _add_animation(panel, request, title, win)
    moves = ", ".join(str(step.move) for step in win.line[:_MOVES_WRITTEN_OUT])
    await request.send(panel.text(suits_as_text(f"-# {moves}")))


async def _add_animation(
    panel: Panel, request: InteractionRequest, title: str, game: Game
) -> Panel:
    if not request.can_attach:
        return panel.text(NO_PICTURES)
    deck = Deck((await request.services.games.preferences(request.user_id)).deck)
    animation = await request.services.searches.run(
        lambda: draw_replay(scenes_of_line(game.line, title, deck)), request.user_id
    )
    alt = f"An animation of {title}, in {counted(game.depth, 'step')}."
    return panel.picture("replay.gif", animation, alt)
