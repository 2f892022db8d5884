"""Every slash command and option of the first release. Others may join them; none may change."""

import discord
import pytest

TEXT, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = 3, 4, 5, 6, 7, 8
SERVER, BOT_DM, OTHER_DM = 0, 1, 2
SERVER_INSTALL, USER_INSTALL = 0, 1
MANAGE_SERVER = 32

GAME = {
    "type": TEXT,
    "choices": {
        "penguin": "Penguin",
        "freecell": "FreeCell",
        "bakers": "Baker's Game",
        "eight-off": "Eight Off",
        "seahaven": "Seahaven Towers",
    },
}
COMMANDS = {
    "play": {
        "deal": {"type": INTEGER, "range": (1, 2147483647)},
        "private": {"type": BOOLEAN},
        "game": GAME,
        "difficulty": {
            "type": TEXT,
            "choices": {"easy": "Easy", "medium": "Medium", "hard": "Hard", "expert": "Expert"},
        },
        "cells": {"type": INTEGER, "range": (0, 8)},
        "together": {"type": BOOLEAN},
    },
    "board": {},
    "help": {"game": GAME},
    "daily": {"date": {"type": TEXT, "autocomplete": True}, "game": GAME},
    "move": {"move": {"type": TEXT, "required": True, "autocomplete": True}},
    "undo": {"count": {"type": INTEGER, "range": (1, 2000)}},
    "redo": {},
    "restart": {},
    "hint": {},
    "resign": {},
    "settings": {},
    "mydata": {},
    "leaderboard": {
        "period": {
            "type": TEXT,
            "choices": {
                "today": "Today",
                "week": "This week",
                "month": "This month",
                "all": "All time",
            },
        },
        "game": GAME,
    },
    "stats": {"player": {"type": USER}, "game": GAME},
    "setup": {
        "channel": {"type": CHANNEL, "channel_types": {0, 5}},
        "time": {"type": TEXT},
        "timezone": {"type": TEXT, "autocomplete": True},
        "role": {"type": ROLE},
        "game": GAME,
        "enabled": {"type": BOOLEAN},
    },
    "review": {},
    "replay": {"shortest": {"type": BOOLEAN}},
    "watch": {"player": {"type": USER}},
    "share": {},
}


@pytest.fixture
def synced(world):
    commands = world.env.backend.commands[None].values()
    slash = discord.AppCommandType.chat_input.value
    return {command["name"]: command for command in commands if command["type"] == slash}


def broken_promises(promised, option):
    if option["type"] != promised["type"]:
        yield "type"
    for flag in ("required", "autocomplete"):
        if promised.get(flag, False) != option.get(flag, False):
            yield flag
    choices = {choice["value"]: choice["name"] for choice in option.get("choices", [])}
    offered = promised.get("choices", {})
    if bool(choices) != bool(offered) or not offered.items() <= choices.items():
        yield "choices"
    if (option.get("min_value"), option.get("max_value")) != promised.get("range", (None, None)):
        yield "range"
    if not promised.get("channel_types", set()) <= set(option.get("channel_types", [])):
        yield "channel types"


def test_every_command_and_option_is_synced(synced):
    assert COMMANDS.keys() <= synced.keys()
    for name, promised in COMMANDS.items():
        options = {option["name"]: option for option in synced[name]["options"]}
        assert promised.keys() <= options.keys(), name
        for key, option in options.items():
            if key in promised:
                assert not list(broken_promises(promised[key], option)), (name, option)
            else:
                assert option["type"] >= TEXT, f"a subcommand would leave no plain /{name}"
                assert not option.get("required"), (name, option)


def test_every_command_is_offered_to_the_same_people_in_the_same_places(synced):
    for name in COMMANDS:
        command = synced[name]
        if name == "setup":  # which only ever worked in a server that has the bot
            assert int(command["default_member_permissions"]) == MANAGE_SERVER
            assert SERVER in command["contexts"]
            assert SERVER_INSTALL in command["integration_types"]
        else:
            assert command["default_member_permissions"] is None, name
            assert set(command["contexts"]) == {SERVER, BOT_DM, OTHER_DM}, name
            assert set(command["integration_types"]) == {SERVER_INSTALL, USER_INSTALL}, name
