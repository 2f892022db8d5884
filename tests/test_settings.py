import re
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.settings import Settings, SettingsError, load_settings, unused_lines

EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_text(encoding="utf-8")
TOKEN = "abc.DEF_ghi-123"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(content, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(content.encode(encoding))
        return load_settings()

    return save


@pytest.mark.parametrize(
    "line",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\n",
        f"export DISCORD_TOKEN = '{TOKEN}'  # mine\n",
        f'discord_token=" {TOKEN} "\nUNRELATED=1\n',
        f"DISCORD_TOKEN=Bot {TOKEN}\n",
        f"DISCORD_TOKEN=\n\ufeffDISCORD_TOKEN={TOKEN}\n",
        f"\u200bDISCORD_TOKEN={TOKEN}\n",
        f"DISCORD_TOKEN={TOKEN}\u00a0\n",
        f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL='' # none\nOTHER=${{UNSET}}\nnot ours at all\n",
        f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL.bak=a\nREM DATABASE_URL=a\nSet LOG_LEVEL to 1",
        f'DISCORD_TOKEN={TOKEN}\nDATABASE_URL="postgres://me:a\\"b@host/db" # "mine"',
    ],
)
def test_a_token_is_read_as_people_save_it(saved, line):
    assert saved(line).discord_token.get_secret_value() == TOKEN


@pytest.mark.parametrize("ids", ["0,2", "0, 2", "[0, 2]", "0 2"])
def test_shard_ids_are_read_as_people_list_them(saved, ids):
    assert saved(f"SHARD_COUNT=3\nSHARD_IDS={ids}").shard_ids == [0, 2]


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (f"DISCORD_TOKEN={TOKEN}", "utf-16", "saved as UTF-8"),
        (f"DISCORD_TOKEN=“{TOKEN}”", "utf-8", "DISCORD_TOKEN is not valid"),
        (f"DISCORD_TOKEN={TOKEN}\nSHARD_IDS=1", "utf-8", "between 0 and 0"),
        (f"DISCORD_TOKEN={TOKEN}\nMETRICS_PORT=70000", "utf-8", "METRICS_PORT is not valid"),
        (f"DISCORD_TOKEN={TOKEN}\nMESSAGE_CONTENT=maybe", "utf-8", "MESSAGE_CONTENT is not valid"),
        (f"DATABASE_URL=sqlite:///a.dbDISCORD_TOKEN={TOKEN}", "utf-8", "runs on into DISCORD"),
        (f'\nDATABASE_URL="postgres://me:{TOKEN}@host/db', "utf-8", "Line 2 of .env"),
        (f"DATABASE_URL: postgres://me:{TOKEN}@host/db", "utf-8", "Line 1 of .env"),
        ('DATABASE_URL=sqlite:///old.db\nDATABASE_URL= "${PG}', "utf-8", "Line 2 of .env"),
        ('DATABASE_URL="sqlite:///a.db";', "utf-8", "Line 1 of .env"),
        (f"set DISCORD_TOKEN={TOKEN}", "utf-8", "write it as DISCORD_TOKEN=value"),
        ('$env:DATABASE_URL="sqlite:///a.db"', "utf-8", "write it as DATABASE_URL=value"),
        ('A="open\nDATABASE_URL="sqlite:///a.db"', "utf-8", "Line 1 of .env"),
        ("DATABASE_URL='sqlite:///a.db\nA=b'", "utf-8", "Line 1 of .env"),
        (r'DATABASE_URL="sqlite:///C:\new\a.db"', "utf-8", "no backslash in quotes"),
        (r"DATABASE_URL='postgres://me:a\\b@127.0.0.1/db'", "utf-8", "no backslash in quotes"),
        (f"DISCORD_TOKEN={TOKEN}", "utf-16-le", "saved as UTF-8"),
        (f"DISCORD_TOKEN={TOKEN}\n\nDISCORD_TOKEN=", "utf-8", "line 1 .* emptied on line 3"),
        ("DISCORD_API_URL=ws://127.0.0.1", "utf-8", "not valid: URL scheme"),
        ("\n\nDATABASE_URL=${UNSET}", "utf-8", "DATABASE_URL on line 3 of .env holds"),
        (f'DATABASE_URL="postgres://me:${{{TOKEN}}}@127.0.0.1/db"', "utf-8", "single quotes"),
        ("METRICS_PORT=${PORT:-9464}", "utf-8", "METRICS_PORT on line 1"),
    ],
)
def test_a_bad_file_names_its_cause_and_never_the_token(saved, content, encoding, cause):
    with pytest.raises(SettingsError, match=cause) as caught:
        saved(content, encoding)
    assert TOKEN not in str(caught.value)


def test_quotes_that_docker_keeps_make_no_difference(saved, monkeypatch):
    given = {"DISCORD_TOKEN": f"Bot {TOKEN}", "DATABASE_URL": "sqlite:///a.db", "SHARD_IDS": "0"}
    given |= {"MESSAGE_CONTENT": "true", "LOG_LEVEL": "debug", "METRICS_PORT": ""}
    clean = saved("\n".join(f"{name}={value}" for name, value in given.items()))
    for quote in "'\"":
        for name, value in given.items():
            monkeypatch.setenv(name, f"{quote}{value}{quote} ")
        assert saved("") == clean


def test_a_value_is_used_as_written(saved, monkeypatch):
    url = "postgres://me:a${HOME}$b@127.0.0.1/db"
    assert saved(f"DATABASE_URL = '{url}'").database_url == url
    monkeypatch.setenv("DATABASE_URL", url)
    assert saved("DATABASE_URL=${OVERRIDDEN}").database_url == url


def test_a_url_that_the_shell_emptied_opens_no_other_database(saved, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "")
    (tmp_path / "penguin.db").touch()  # as copy-db leaves it, with games that are out of date
    with pytest.raises(SettingsError, match="DATABASE_URL is in the environment, but empty"):
        saved("")
    assert saved("DATABASE_URL=sqlite:///a.db").database_url == "sqlite:///a.db"


@pytest.mark.parametrize(
    "slip",
    [
        "DATABSE_URL={}",
        "DATABASE_URL=\n{}",
        "DATABASE_URL {}",
        '"DATABASE_URL={}"',
        "- DATABASE_URL={}",
        "POSTGRES_PASSWORD=abcDATABASE_URL={}",
    ],
)
def test_a_url_that_would_be_skipped_starts_no_other_database(saved, slip):
    written = slip.format(f"postgres://me:{TOKEN}@127.0.0.1/db")
    with pytest.raises(SettingsError, match="holds a database's URL") as caught:
        saved(written)
    assert TOKEN not in str(caught.value)
    assert saved(f"{written}\nDATABASE_URL=sqlite:///a.db").database_url == "sqlite:///a.db"


def test_a_url_in_a_comment_is_ignored(saved):
    assert saved("#DATABASE_URL=sqlite:///a.db\nDATABASE_URL= # or sqlite:///b.db") == Settings()


def test_a_virtual_environment_named_like_the_file_is_ignored(saved, tmp_path):
    (tmp_path / ".env").mkdir()
    assert load_settings() == Settings()


def test_a_misspelt_name_and_a_wrapped_value_are_pointed_out(saved):
    saved("# Mine\nDATABSE_URL=x\nexport log_level=info\n\nMETRICS_PORT=\n9464")
    assert unused_lines() == [2, 6]


def test_the_example_has_every_setting_at_its_default(saved):
    named = set(re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE))
    assert named >= {name.upper() for name in Settings.model_fields}
    uncommented = re.sub(r"^#(?=[A-Z_]+=)", "", EXAMPLE, flags=re.MULTILINE)
    assert saved(uncommented).model_dump() == Settings().model_dump()
    assert not unused_lines()


async def test_the_bot_is_configured_from_the_environment(saved, monkeypatch):
    saved("SHARD_COUNT=2")
    plain = create_bot()
    monkeypatch.setenv("MESSAGE_CONTENT", "yes")
    reading = create_bot()
    assert (plain.shard_count, plain.user) == (2, None)
    assert not (plain.intents.message_content or plain.intents.members or plain.intents.presences)
    assert reading.intents.message_content
