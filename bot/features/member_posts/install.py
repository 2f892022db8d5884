"""Members' posts. Later features add their kinds."""

from bot.chat.front_end import Chat
from bot.features.member_posts import rules
from bot.features.member_posts.messages import MemberPosts
from bot.games.events import ErasingPlayer
from bot.games.services import Services


def install(services: Services, chat: Chat) -> MemberPosts:
    posts = MemberPosts(chat.bot, services.store, services.outbox)
    services.events.inside(ErasingPlayer, rules.take_down)
    chat.keeper.keep(rules.KeepPost, posts.describe)
    return posts
