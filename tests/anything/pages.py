"""Members on the full-screen board. A page is open for one step, and then keeps what it showed."""

from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from bot.engine.cards import CARDS
from bot.features.play.board_messages import AFTER_A_TURN
from bot.web.commands import FullScreen
from tests.anything.steps import name_of
from tests.anything.texts import BUTTON, Showing, Text, parts_of
from tests.web.harness import Browser, Tab


def _markup(text):
    spans = (span for line in text or () for span in (*line["spans"], {"text": "\n"}))
    return "".join(f"`{span['text']}`" if span.get("code") else span["text"] for span in spans)


def _showing(message, user_id):
    """A view or a sheet as the checks read a message: its words, its cards and its game."""
    view, sheet = message.get("view"), message.get("sheet")
    board, ids = view or sheet["board"], [FullScreen(view["game"]).id] if view else []
    parts = [view, view["more"]] if view else sheet["parts"]
    texts = [Text("text", words) for part in parts if (words := _markup(part.get("text")))]
    for button in (one for part in parts for one in part.get("buttons", ())):
        texts.append(Text("button", button["label"]))
        ids.append(button["action"].split()[0])
    if board:
        columns = (card for pile in board["piles"] if pile["fan"] for card in pile["cards"])
        texts.append(Text("alt text", " ".join(str(CARDS[card]) for card in columns)))
        texts.append(Text("text", f"{board['title']} {board['status']}"))
    buttons = [{"type": BUTTON, "custom_id": one} for one in dict.fromkeys(ids)]
    return Showing(texts, texts, buttons, user_id, None)


class Page:
    def __init__(self, walker, seat):
        self._walker, self._seat = walker, seat
        self._cookies, self._query, self.tab = {}, "", None

    @asynccontextmanager
    async def _browser(self):
        settings = self._walker.stage.settings
        async with Browser(cookies=self._cookies) as browser:
            browser.origin = settings.public_origin
            browser.at = f"http://127.0.0.1:{settings.web_port}"
            yield browser

    async def follow_link(self):
        """The one that Full screen has just answered with, if it has."""
        parts = parts_of(self._walker.stage.sights[-1].components)
        if link := next((part["url"] for part in parts if "?game=" in part.get("url", "")), None):
            async with self._browser() as browser:
                answer = await browser.sign_in(link, browser.at)
            self._cookies |= {name: cookie.value for name, cookie in answer.cookies.items()}
            self._query = urlsplit(link).query
            await self._do("opens the page", lambda tab: tab.ask("ping"))

    async def _do(self, told, act, asked="", ids=(), answers_question=False):
        step = self._walker.step(self._seat, f"on the page {told}", asked, ids=ids)
        step.answers_question = answers_question

        async def visit():
            async with self._browser() as browser:
                tab = Tab(await browser.connect(self._query))
                try:
                    await tab.until(lambda: tab.view or tab.gone)
                except TypeError:  # closed at once, as the member is signed out
                    self.tab = None
                    return
                await act(tab)
                await tab.socket.close()
            shown = (one for one in tab.received if one["type"] in ("view", "sheet"))
            step.showings += (_showing(one, step.user_id) for one in shown)
            self.tab = tab if tab.view else None
            self._query = f"game={tab.view['game']}" if tab.view else ""
            # Or simcord would wait in real time for the chat board to catch up.
            await self._walker.stage.env.advance_time(AFTER_A_TURN)

        await self._walker.do(step, self._seat, visit())

    async def do_anything(self):
        """On the position that the page last showed, however long ago that was."""
        chance, seen = self._walker.random, self.tab
        luck, moves = chance.random(), seen.view["moves"]
        game = (FullScreen(seen.view["game"]).id,)
        if moves and luck < 0.5:
            move = chance.choice(moves)
            play = {"card": move["card"], "to": chance.choice([None, *move["to"]]), **seen.at}
            await self._do(f"plays {play}", lambda tab: self._play(tab, "move", play), "move", game)
        elif luck < 0.6:
            await self._do("undoes", lambda tab: self._play(tab, "undo", seen.at), "undo", game)
        elif luck < 0.7 or not (buttons := [b["action"] for b in seen.buttons.values()]):
            await self._do("lists games", lambda tab: tab.ask("games"))
        elif (action := chance.choice(buttons)) != "cancel":
            pressed = action.split()[0]
            in_sheet = action in str(seen.sheet)
            agrees = name_of(pressed) == "replace" or (in_sheet and "cancel" in buttons)
            press = lambda tab: tab.ask("press", action=action)  # noqa: E731
            await self._do(f"presses {pressed}", press, name_of(pressed), (pressed,), agrees)

    async def _play(self, tab, do, play):
        is_stale = not tab.view or tab.view["revision"] != play["revision"]
        ok, _why = await tab.ask(do, **play)
        assert not (ok and is_stale), "a stale play was taken"
        self._walker.used["played on the page"] += ok
