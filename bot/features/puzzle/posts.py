"""What a shared puzzle's post should show, for the keeper."""

from functools import partial

from bot.chat.failures import Refused
from bot.chat.places import Place
from bot.chat.wanted import Sending, Wanted
from bot.features.puzzle import sharing
from bot.features.puzzle.actions import TryPuzzle
from bot.features.puzzle.modes import KeepPost
from bot.features.puzzle.panels import post_panel
from bot.features.puzzle.tables import Post
from bot.games.languages import server_language
from bot.games.model import Snapshot, Transaction
from bot.locales import speaking


def describe(view: Snapshot, job: KeepPost) -> Wanted | None:
    if not (post := sharing.post_of(view.db, job)):
        return None
    with speaking(server_language(view.db, post.guild_id)):
        panel = post_panel(sharing.view_of(view.db, post))
    return Wanted(
        Place(post.channel_id, post.message_id),
        panel,
        Sending(TryPuzzle(post.puzzle_id), partial(sharing.record, post)),
        on_refused=partial(_forget_unless_there, post),
    )


def _forget_unless_there(post: Post, tx: Transaction, refused: Refused) -> None:
    if refused.gone or not post.message_id:
        sharing.drop(tx.db, post)
