import re
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.settings import Settings, SettingsError, load_settings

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
        f"DISCORD_TOKEN={TOKEN}\u00a0\n",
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
    ],
)
def test_a_bad_file_names_its_cause_and_never_the_token(saved, content, encoding, cause):
    with pytest.raises(SettingsError, match=cause) as caught:
        saved(content, encoding)
    assert TOKEN not in str(caught.value)


def test_the_example_has_every_setting_at_its_default(saved):
    named = set(re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE))
    assert named >= {name.upper() for name in Settings.model_fields}
    uncommented = re.sub(r"^#(?=[A-Z_]+=)", "", EXAMPLE, flags=re.MULTILINE)
    assert saved(uncommented).model_dump() == Settings(_env_file=None).model_dump()


async def test_the_bot_is_configured_from_the_environment(saved, monkeypatch):
    saved("SHARD_COUNT=2")
    plain = create_bot()
    monkeypatch.setenv("MESSAGE_CONTENT", "yes")
    reading = create_bot()
    assert (plain.shard_count, plain.user) == (2, None)
    assert not (plain.intents.message_content or plain.intents.members or plain.intents.presences)
    assert reading.intents.message_content
