"""The recap on a post, where pictures are not allowed."""

from tests.standin import until


async def test_the_picture_falls_back_to_words(club):
    await club.rank((club.bo, 0), (club.cy, 4))
    club.discord.deny_bot(club.channel, "attach_files")
    channel = club.app.bot.get_channel(club.channel.id)
    await until(lambda: not channel.permissions_for(channel.guild.me).attach_files)
    post = await club.pass_days(1)
    assert not post.attachments
    assert "2 began · 2 won\nbest: 1, +3–5: 1" in post.text
    assert post.text.count("Attach Files") == 1
