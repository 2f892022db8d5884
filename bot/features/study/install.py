"""Reviews, replays, solutions, practice and history."""

from dataclasses import dataclass

from bot.chat.front_end import Chat
from bot.features.play.boards import Boards
from bot.features.study.animations import Animations
from bot.features.study.commands import StudyCommands
from bot.features.study.gate import Gate
from bot.features.study.history import AddsToHistory, HistoryCommands
from bot.features.study.panels import AddsToMistake, ways_to_look_back
from bot.features.study.practice import Practice
from bot.features.study.review import Reviews
from bot.features.study.review_commands import ReviewCommands
from bot.games.services import Services


@dataclass(frozen=True, slots=True)
class Study:
    gate: Gate
    reviews: Reviews
    animations: Animations
    mistake_buttons: list[AddsToMistake]
    history_buttons: list[AddsToHistory]


def install(services: Services, chat: Chat, boards: Boards) -> Study:
    store, searches = services.store, services.searches
    gate, dispatch = Gate(store, services.admission), chat.router.dispatch
    study = Study(gate, Reviews(searches), Animations(store.database, searches), [], [])
    store.add_modes(Practice)
    services.additions.append(ways_to_look_back)

    chat.router.add(
        gate,
        ReviewCommands(store, gate, searches, study.reviews, study.mistake_buttons, dispatch),
        StudyCommands(store, gate, searches, study.animations, boards, dispatch),
        HistoryCommands(store, study.history_buttons),
    )
    return study
