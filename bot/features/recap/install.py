"""The recap of the previous daily, on the post and in private."""

from bot.chat.front_end import Chat
from bot.features.daily_post.install import DailyPost
from bot.features.daily_post.rules import PostSent
from bot.features.play.boards import Boards
from bot.features.recap import consent, mistakes, post
from bot.features.recap.commands import RecapCommands
from bot.features.study.gate import Gate
from bot.games.events import TurnTaken
from bot.games.services import Services


def install(
    services: Services, chat: Chat, boards: Boards, gate: Gate, daily_post: DailyPost
) -> None:
    services.settings.append(consent.SHOW_MOVES)
    services.events.inside(TurnTaken, consent.note_first_ending)
    services.additions.append(consent.question)

    finder = mistakes.MistakeFinder(services, chat.pacer.wait)
    services.events.inside(PostSent, mistakes.owe_after_post)
    services.outbox.handle(mistakes.FindCommonMistake, finder.find)
    daily_post.sections.append(post.section)
    chat.router.add(RecapCommands(services.store, services.outbox, services.searches, boards, gate))
