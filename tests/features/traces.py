"""Two players who leave a row in every table that can name one."""

from datetime import timedelta
from functools import partial

from bot.chat.places import Place
from bot.engine.options import legal_moves
from bot.features.account.data import erase
from bot.features.daily import sharing as daily_sharing
from bot.features.departures import rules as departures
from bot.features.member_posts import rules as posts
from bot.features.moderation import rules as moderation
from bot.features.moderation.queries import Source
from bot.features.puzzle import queries as puzzle_queries
from bot.features.puzzle import sharing as puzzle_sharing
from bot.features.reminders import rules as reminders
from bot.features.roles import rules as roles
from bot.features.roles.tables import Offer, Purpose
from bot.features.score_card.rules import Cards
from bot.features.watch import rules as watch
from bot.games.addressing import Turn
from bot.web import sign_ins
from bot.web.sign_ins import Visit
from tests.features.acting import CHANNEL, HERE, THERE, Player, snowflake
from tests.features.puzzle.solving import answer, made, member, rated, stock_up
from tests.features.race.contesting import beat, enter, tournament

FAR_AWAY = snowflake(1009)  # a server that has excluded both


async def _post(services, player, draft, channel_id):
    return await services.store.write(posts.open_post, draft, member(player), channel_id, True)


async def win_and_share_the_daily(services, player):
    won = await player.win_daily(HERE)
    message = Place(CHANNEL, snowflake(5000) + won.id, "token", services.store.clock())
    draft = posts.Draft(daily_sharing.POST_KIND, won.id, "A result")
    post_id = await _post(services, player, lambda view: draft, CHANNEL)
    await services.store.write(posts.record, post_id, message)
    await player.daily(THERE)


async def leave_traces(services, first, second):
    """All but the daily's, which need a clock to be moved."""
    await beat(first, second)
    await services.store.write(moderation.start_afresh, HERE, Source.CONTEST)
    services.store.clock.now += timedelta(seconds=1)
    await beat(first, second)
    await _withdraw_from_a_tournament(services, first)
    await stock_up(services)
    for player, purpose in zip((first, second), Purpose, strict=True):
        await _solve_a_puzzle(services, player)
        await _be_known_to_admins(services, player, purpose)
        await player.prefer(coach="off")
    for player, other in ((first, second), (second, first)):
        await Player(services, player.id, player.id + 50).start(deal=1, together=True)
        await Player(services, other.id, player.id + 50).type("3 to cell")
    for player, other in ((first, second), (second, first)):
        await _post_a_score(services, player, other)
    for player, other in ((first, second), (second, first)):
        saved = await player.start(deal=1, seen_in=HERE)
        await player.hint()
        await services.store.write(watch.open_board, saved, HERE, CHANNEL)
        suggestion = legal_moves(saved.game.position)[0]
        await services.store.write(watch.suggest, other.at(saved), suggestion)
        await services.store.write(sign_ins.new_link, Visit(member(player), CHANNEL), saved.id)


async def _withdraw_from_a_tournament(services, organiser):
    await enter(leaver := Player(services, snowflake(99)), await tournament(organiser, weekly=True))
    await services.store.write(erase, leaver.id)


async def _solve_a_puzzle(services, player):
    solved = await player.play(*answer(await rated(player)))
    draft = partial(puzzle_sharing.draft, Turn(player.id, game_id=solved.id))
    await _post(services, player, draft, player.id + 50)
    await services.database.write(puzzle_queries.add, *made(), player.id)


async def _post_a_score(services, player, other):
    await player.start(deal=1)
    cards, turn = Cards([]), Turn(player.id, CHANNEL, (await player.win()).id)
    card_id = await _post(services, player, partial(cards.draft, turn), CHANNEL)
    await services.store.write(cards.deal, card_id, other.id, None)
    await other.win()


async def _be_known_to_admins(services, player, purpose):
    role_id = snowflake(3001 + list(Purpose).index(purpose))  # a role has one purpose
    await services.store.write(roles.make_offer, Offer(HERE, purpose, role_id, player.id))
    await services.database.write(roles.note_holder, roles.Holder(HERE, player.id, role_id), True)
    await services.store.write(reminders.ask, player.id)
    await services.store.write(departures.note, HERE, player.id, True)
    await services.store.write(moderation.set_excluded, FAR_AWAY, player.id, True)
