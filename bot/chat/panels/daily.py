"""The daily post, a result to share, and a server's settings."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle

from bot.chat.ids import Act, custom_id
from bot.chat.panel import Panel, button, mention
from bot.chat.panels.pictures import add_scene
from bot.chat.panels.records import day_line
from bot.chat.panels.study import SQUARES
from bot.chat.panels.wording import against_par
from bot.engine.deals import deal
from bot.engine.variants import VARIANTS
from bot.services.challenges import difficulty_on
from bot.services.hub import Services
from bot.services.leaderboards import Recap
from bot.services.results import Period
from bot.services.review import Judgement, Quality, Review
from bot.services.saved import SavedGame, challenge_title, counted, par_name
from bot.services.scenes import scene_of
from bot.storage.records import Challenge, ParState, Post, Server

_SQUARES_IN_A_ROW, _SQUARES_SHOWN = 10, 100


def play_button_id(challenge: Challenge) -> str:
    """Only the post itself has a button with this id."""
    return custom_id(Act.DAILY, challenge.id)


async def post_panel(services: Services, server: Server, post: Post, can_attach: bool) -> Panel:
    challenge = await services.challenges.get(post.challenge_id)
    variant, day = VARIANTS[challenge.variant], challenge.day
    recap = await services.leaderboards.recap(post.guild_id, day)
    today = await services.leaderboards.page(post.guild_id, variant, Period.TODAY, day)

    title = challenge_title(variant, day)
    par = f"{par_name(challenge.par_proved)} {challenge.par}"
    panel = Panel(*(_recap_lines(recap, post) if recap else ()))
    panel.text(
        f"## {title}",
        f"{day:%A} {day.day} {day:%B} · {difficulty_on(day)} · {par} · proved winnable",
        role_mention(server),
    )
    scene = scene_of(deal(variant, challenge.deal), title=title, status=par)
    await add_scene(panel, scene, can_attach)
    more = today.players - len(today.rows)
    panel.text(
        "**Standings**" if today.rows else "Nobody has finished yet. Fewest moves wins.",
        *(day_line(row) for row in today.rows),
        f"-# And {more:,} more." if more else None,
    )
    panel.buttons(
        button("Play", Act.DAILY, challenge.id, style=ButtonStyle.success),
        button("Leaderboard", Act.LEADERBOARD, variant.id, Period.TODAY),
    )
    if recap:
        label = f"{_when(recap, post)}'s solution"
        panel.buttons(button(label, Act.SOLUTION, recap.challenge.id))
    return panel


def _when(recap: Recap, post: Post) -> str:
    day = recap.challenge.day
    return "Yesterday" if (post.day - day).days == 1 else f"{day.day} {day:%B}"


def _recap_lines(recap: Recap, post: Post) -> Iterator[str]:
    challenge = recap.challenge
    par = f"{par_name(challenge.par_proved)} {challenge.par}"
    solved = f"solved by {recap.players:,}" if recap.players else "nobody solved it"
    yield f"**{_when(recap, post)}** · {par} · {solved}"
    yield from map(day_line, recap.podium)
    if recap.group_streak:
        yield f"🔥 Server streak: {counted(recap.group_streak, 'day')}"


def role_mention(server: Server) -> str | None:
    if server.role_id == server.guild_id:
        return "@everyone"
    return f"<@&{server.role_id}>" if server.role_id else None


def _square(review: Review, move: Judgement) -> str:
    """However good it was, a move that was taken back still cost one."""
    wasted = move.number in review.taken_back and move.quality in (Quality.BEST, Quality.UNPROVED)
    return SQUARES[Quality.COSTLY if wasted else move.quality]


def result_panel(saved: SavedGame, review: Review, streak: int) -> Panel:
    """Nothing here tells a card or a move."""
    record = saved.record
    assert record.par is not None
    result = against_par(record.score, record.par, record.par_state is ParState.PROVED)
    scored = (move for move in review.moves if move.move.cost or move.quality is Quality.LOSING)
    squares = [_square(review, move) for move in scored]
    rows = [
        "".join(squares[start : start + _SQUARES_IN_A_ROW])
        for start in range(0, min(len(squares), _SQUARES_SHOWN), _SQUARES_IN_A_ROW)
    ]
    hinted = " · 💡 with hints" if record.hinted else ""
    panel = Panel(
        f"**{saved.title}** · {mention(record.user_id)}",
        f"{counted(record.score, 'move')}, {result} · 🔥 {streak}{hinted}",
        "\n".join(rows) + ("…" if len(squares) > _SQUARES_SHOWN else ""),
    )
    return panel.buttons(button("Play it too", Act.TRY_DEAL, record.id))


def setup_panel(server: Server, warnings: list[str]) -> Panel:
    if not server.channel_id:
        return Panel(
            "**The daily challenge has no channel here.**",
            "Start it with `/setup channel:#general time:9am timezone:London`.",
        )
    if server.next_post_at:
        stamp = discord.utils.format_dt
        next_post = f"{stamp(server.next_post_at, 'F')} ({stamp(server.next_post_at, 'R')})"
    else:
        next_post = (
            "none until this is mended and /setup is run again" if server.enabled else "none"
        )
    state = "off" if not server.enabled else "on" if server.next_post_at else "paused"
    panel = Panel(
        f"**The daily challenge is {state}.**",
        f"Channel: <#{server.channel_id}>",
        f"Game: {VARIANTS[server.variant].name}",
        f"Opens at: {server.opens_at:%H:%M} `{server.zone}`",
        f"Pings: {role_mention(server) or 'nobody'}",
        f"Next post: {next_post}",
        *(f"⚠️ {warning}" for warning in filter(None, [server.problem, *warnings])),
    )
    retry = button("Try again", Act.DAILY_SWITCH, True, style=ButtonStyle.primary)
    return panel.buttons(
        retry if server.enabled and server.problem else None,
        button(
            "Switch off" if server.enabled else "Switch on", Act.DAILY_SWITCH, not server.enabled
        ),
        button("Stop pinging", Act.STOP_PINGING) if server.role_id else None,
    )
