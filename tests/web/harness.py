"""The bot with its page on, and a page's socket without the browser."""

import asyncio
import socket
from itertools import count
from urllib.parse import urlsplit

import aiohttp

from bot.web.piles import pile_id


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def web_settings():
    """For `BotProcess(discord, **web_settings())`."""
    port = free_port()
    return {"PUBLIC_URL": f"http://127.0.0.1:{port}", "WEB_PORT": port}


async def link_from(discord, user, message):
    """Press Full screen on a board or a live board, and return the link."""
    if "Full screen" not in message.labels:
        message = (await discord.click(user, message, "More")).message
    (button,) = (await discord.click(user, message, "Full screen")).message.buttons
    return button["url"]


async def link_to_new_game(discord, user, channel, **options):
    board = (await discord.slash(user, channel, "play", **options)).message
    return await link_from(discord, user, board)


def words_in(text):
    return "\n".join("".join(span["text"] for span in line["spans"]) for line in text or ())


class Browser:
    """It keeps a cookie. `at` sends its requests to another address, as a proxy would."""

    def __init__(self, **options):
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True), **options)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.http.close()

    async def sign_in(self, link, at=None):
        parts = urlsplit(link)
        self.origin = f"{parts.scheme}://{parts.netloc}"
        self.at = at or self.origin
        body, headers = {"secret": parts.fragment}, {"Origin": self.origin}
        async with self.http.post(f"{self.at}/sign-in", json=body, headers=headers) as response:
            return response

    async def connect(self, query="", at=None):
        return await self.http.ws_connect(f"{at or self.at}/socket?{query}", origin=self.origin)

    async def tab(self, query="", at=None):
        tab = Tab(await self.connect(query, at))
        await tab.until(lambda: tab.view or tab.gone)
        return tab

    async def open(self, link, at=None):
        assert (await self.sign_in(link, at)).status == 204
        return await self.tab(urlsplit(link).query)


class Tab:
    def __init__(self, socket):
        self.socket, self._ids = socket, count(1)
        self.hello = self.view = self.sheet = self.gone = None
        self.answers, self.received = {}, []

    async def until(self, condition, within=30):
        async with asyncio.timeout(within):
            while not condition():
                self._take(await self.socket.receive_json())

    async def closed(self):
        """The code that closes it."""
        async with asyncio.timeout(30):
            while (frame := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
                self._take(frame.json())
        return frame.data

    def _take(self, message):
        self.received.append(message)
        match message["type"]:
            case "hello":
                self.hello = message
            case "view":
                self.view, self.gone = message["view"], None
                if message["answers"] is not None:
                    self.answers[message["answers"]] = True, ""
            case "gone":
                self.view, self.gone = None, words_in(message["text"])
            case "sheet":
                self.sheet = message["sheet"]
            case "done":
                self.answers[message["id"]] = message["ok"], words_in(message["reason"])

    async def send(self, do, **fields):
        """Without waiting. Returns the message's id."""
        await self.socket.send_json({"id": (sent := next(self._ids)), "do": do, **fields})
        return sent

    async def answer(self, sent):
        """Whether it was done, and the reason given."""
        await self.until(lambda: sent in self.answers)
        return self.answers.pop(sent)

    async def ask(self, do, **fields):
        return await self.answer(await self.send(do, **fields))

    @property
    def at(self):
        return {"game": self.view["game"], "revision": self.view["revision"]}

    async def send_move(self, move, after=None):
        to = pile_id(move.to, move.card)
        return await self.send("move", **self.at, after=after, card=move.card.code, to=to)

    async def move(self, move):
        return await self.answer(await self.send_move(move))

    async def play_all(self, moves):
        """Each sent before any is answered."""
        sent = []
        for move in moves:
            sent.append(await self.send_move(move, sent[-1] if sent else None))
        return [await self.answer(one) for one in sent]

    @property
    def buttons(self):
        """By label. A sheet's come last, and so win."""
        view, parts = self.view, self.sheet["parts"] if self.sheet else ()
        found = [*view["buttons"], *view["more"]["buttons"], view["tools"]["hint"]] if view else []
        found += (button for part in parts for button in part.get("buttons", ()))
        return {button["label"]: button for button in found if button}

    async def press(self, label):
        action, self.sheet = self.buttons[label]["action"], None
        return await self.ask("press", action=action)

    @property
    def text(self):
        """Of the sheet, or else of the view."""
        parts = self.sheet["parts"] if self.sheet else [self.view]
        return "\n".join(words_in(part["text"]) for part in parts if "text" in part)
