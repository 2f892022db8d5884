"""Slash commands, as they are typed in the demo's box."""

import pytest

from bot.cli.demo import slash
from bot.cli.demo.model import ADELIE, GENTOO
from bot.cli.demo.server import Server

TEXT, NUMBER, SWITCH, MEMBER = 3, 4, 5, 6
GAMES = [{"name": "FreeCell", "value": "freecell"}, {"name": "Baker's Game", "value": "bakers"}]


def option(name, kind, required=False, **more):
    return {"name": name, "type": kind, "description": "", "required": required, **more}


def command(name, *options, **more):
    return {"id": "1", "type": 1, "name": name, "description": "", "options": options, **more}


@pytest.fixture
def server():
    server = Server()
    deal = option("deal", NUMBER, min_value=1, max_value=1000)
    server.commands = [
        command("play", deal, option("private", SWITCH), option("game", TEXT, choices=GAMES)),
        command("move", option("move", TEXT, required=True)),
        command("challenge", option("player", MEMBER, required=True)),
        command("hint"),
        command("moderate", default_member_permissions=32),
    ]
    return server


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("/play", {}),
        ("/Play  Deal: 7 game:baker’s game ", {"deal": 7, "game": "bakers"}),
        ("/play 7 private:true", {"deal": 7, "private": True}),
        ("/play free cell", {"game": "freecell"}),
        ("/play game:", {}),
        ("/move 3 to cell, 2 to 5", {"move": "3 to cell, 2 to 5"}),
        ("/move move:3 to cell", {"move": "3 to cell"}),
        ("/challenge @adelie", {"player": str(ADELIE.id)}),
    ],
)
def test_options_are_read_as_people_type_them(server, text, options):
    sent = slash.run(server, GENTOO, text).data["options"]
    assert {one["name"]: one["value"] for one in sent} == options


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("/", "no command /."),
        ("/moderate", "Gentoo has no command /moderate"),
        ("/move", "needs a move"),
        ("/play deal:0", "from 1 to 1,000"),
        ("/play deal:²", "from 1 to 1,000"),
        ("/play klondike", "It takes deal:…, private:…, game:…"),
        ("/challenge Emperor", "one of: Adélie, Gentoo"),
        ("/hint me:", "It takes no options"),
    ],
)
def test_what_discord_would_not_send_is_explained(server, text, reason):
    with pytest.raises(slash.Unreadable, match=reason):
        slash.run(server, GENTOO, text)
    assert not server.interactions


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("/mo", ["/moderate ", "/move "]),
        ("/play ", ["/play deal:", "/play private:", "/play game:"]),
        ("/play deal:1 g", ["/play deal:1 game:"]),
        ("/play game:f", ["/play game:FreeCell "]),
        ("/play game:FreeCell ", ["/play game:FreeCell deal:", "/play game:FreeCell private:"]),
        ("/challenge g", ["/challenge Gentoo "]),
        ("/nothing ", []),
    ],
)
async def test_suggestions_go_on_from_what_was_typed(server, text, offers):
    assert [one["text"] for one in await slash.suggest(server, ADELIE, text)] == offers
