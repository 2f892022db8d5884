"""Playing the daily challenge, and telling others how it went."""

from discord import app_commands

from bot.chat.handlers.options import GameOption
from bot.chat.handlers.starting import show_dealt
from bot.chat.ids import Act, custom_id
from bot.chat.panel import Panel
from bot.chat.panels.daily import result_panel
from bot.chat.requests import InteractionRequest
from bot.chat.routing import Choices, Interaction, action, command, completer, run_action
from bot.engine.variants import VARIANTS
from bot.services.calendar import DAY, challenge_number
from bot.services.errors import Spoiler
from bot.services.typed_times import read_date


@command(
    "daily",
    "Play today's challenge, in private",
    date="An earlier date or challenge number, played unranked",
    game="Another game's challenge",
)
async def daily_command(
    request: InteractionRequest, date: str | None = None, game: GameOption | None = None
) -> None:
    services = request.services
    _, today = await services.challenges.today(request.guild_id)
    day = read_date(date, today) if date else None
    try:
        dealt = await services.daily.open(request.user_id, request.guild_id, game, day)
    except Spoiler as spoiler:
        request.retry_id = custom_id(Act.DAILY, spoiler.challenge.id)
        raise
    await show_dealt(request, dealt)


@daily_command.autocomplete("date")
@completer
async def _recent_dates(interaction: Interaction, typed: str) -> Choices:
    _, today = await interaction.client.services.challenges.today(interaction.guild_id)
    days = (today - DAY * back for back in range(1, 366))
    names = {f"#{challenge_number(day)} · {day:%A %Y-%m-%d}": day for day in days}
    return [
        app_commands.Choice(name=name, value=day.isoformat())
        for name, day in names.items()
        if typed.strip().casefold() in name.casefold()
    ]


@action(Act.DAILY)
async def _play(request: InteractionRequest, challenge_id: int) -> None:
    services = request.services
    challenge = await services.challenges.get(challenge_id)
    variant = VARIANTS[challenge.variant]
    dealt = await services.daily.open(request.user_id, request.guild_id, variant, challenge.day)
    await show_dealt(request, dealt)


@action(Act.GIVE_UP_RANKING)
async def _give_up_ranking(request: InteractionRequest, challenge_id: int) -> None:
    """The id goes on with the id of what was asked for, which is then done."""
    await request.services.challenges.give_up_ranking(challenge_id, request.user_id)
    await request.update(Panel("-# You have given up your ranking for that challenge."))
    await run_action(request, request.retry_id.split(":", 2)[2])


@action(Act.SHARE_RESULT)
async def _share_result(request: InteractionRequest, game_id: int) -> None:
    services = request.services
    saved = await services.games.resolve(request.turn(game_id))
    review = await services.reviews.of(saved.game, request.user_id)
    dailies = await services.stats.dailies(request.user_id, saved.variant)
    await request.send(result_panel(saved, review, dailies.streak.current), private=False)
