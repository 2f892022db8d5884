"""The daily challenge."""

from functools import partial

from bot.chat.client import Connected
from bot.chat.front_end import Chat
from bot.features.daily import modes, panels, personal_data, sharing
from bot.features.daily.ahead import FIRST_AFTER, RETRY_AFTER, draw_ahead
from bot.features.daily.challenges import Challenges
from bot.features.daily.commands import DailyCommands
from bot.features.daily.ending import ranked_ending
from bot.features.member_posts.messages import MemberPosts
from bot.features.play.boards import Boards
from bot.features.study.install import Study
from bot.games.background import Alarm
from bot.games.events import DetachingPlayer
from bot.games.services import Services


def install(
    services: Services, chat: Chat, boards: Boards, study: Study, posts: MemberPosts
) -> Challenges:
    store, dispatch = services.store, chat.router.dispatch
    challenges = Challenges(services.database, services.searches)
    store.add_modes(modes.RankedDaily, modes.DailyPractice)
    services.export_editors.append(personal_data.date_and_seal_export)
    services.events.inside(DetachingPlayer, personal_data.erase_attempts)
    services.deal_guards.append(modes.guard_deal)
    services.additions.append(ranked_ending)
    posts.kinds[sharing.POST_KIND] = panels.result_panel
    chat.router.add(DailyCommands(chat.bot, store, posts, challenges, study, boards, dispatch))
    draws = Alarm(services.background, partial(draw_ahead, store, challenges), RETRY_AFTER)
    chat.listen(Connected, lambda _event: draws.ring_in(FIRST_AFTER))
    return challenges
