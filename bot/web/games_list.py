"""The page's list of games: those in progress, and new ones."""

from bot.chat.layout import Panel, small
from bot.engine.variants import PENGUIN, VARIANTS
from bot.features.play.actions import DealNew, Reopen
from bot.features.play.wording import move_count
from bot.features.puzzle.actions import NextPuzzle
from bot.features.race.actions import OpenBoard
from bot.features.race.modes import title_of
from bot.features.race.queries import in_play_for
from bot.features.recap.post import latest_recap_button
from bot.games.actions import Button, Style
from bot.games.model import Snapshot
from bot.locales import _
from bot.web.sign_ins import SignIn


def games_panel(view: Snapshot, sign_in: SignIn, shown: int | None) -> Panel:
    own = view.in_progress(sign_in.user_id)
    visited = filter(None, map(view.find, sign_in.visits))
    tables = (saved for saved in visited if saved.playing and saved.mode.shared)
    games = {saved.id: saved for saved in (*own, *tables)}
    panel = Panel()
    others = [
        Button(f"{one.title} · {move_count(one.game.score)}", Reopen(one.id), Style.PRIMARY)
        for one in games.values()
        if one.id != shown
    ]
    others += (
        Button(f"{title_of(contest)} · {_('Next deal')}", OpenBoard(contest.id), Style.PRIMARY)
        for contest, entrant in in_play_for(view.db, sign_in.user_id)
        if entrant.game_id and entrant.game_id not in games
    )
    if others:
        panel.text(small(_("Also in progress:"))).buttons(*others, in_a_row=1)
    panel.text(small(_("Deal a new game")))
    panel.buttons(*(Button(one.name, DealNew(one.id)) for one in VARIANTS.values()))
    variant = games[shown].variant if shown in games else PENGUIN
    panel.buttons(Button(_("Next puzzle"), NextPuzzle(variant.id)))
    if recap := latest_recap_button(view, sign_in.visit_for(shown).member.guild_id):
        panel.text(small(_("The last daily"))).buttons(recap)
    return panel
