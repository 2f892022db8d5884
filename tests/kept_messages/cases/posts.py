"""Shared puzzles and score cards."""

from tests.features.puzzle.solving import answer
from tests.kept_messages.cases.common import EDIT, REMOVE, SEND, Case, case, click

WITHDRAWN = "-# This post has been withdrawn. Start a game with /play."


@case
async def puzzle_post(scene):
    await scene.slash(scene.bo, "puzzle")
    moves = ", ".join(move.text for move in answer(await scene.player(scene.bo).game()))
    share = click(scene, scene.bo, await scene.slash(scene.bo, "move", move=moves), "Share")
    return Case(SEND, share, lambda: scene.showing("1 of 1 member"), sends=1)


async def shared_puzzle(scene):
    await (await puzzle_post(scene)).act().answered()
    await scene.bot.settled()
    return scene.channel.messages[0]


@case
async def puzzles_tally(scene):
    await scene.click(scene.ada, post := await shared_puzzle(scene), "Try it in private")
    return Case(EDIT, scene.player(scene.ada).resign, lambda: "1 of 2" in post.text, message=post)


@case
async def puzzle_post_after_erasure(scene):
    post = await shared_puzzle(scene)
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: post.deleted, message=post)


@case
async def score_card(scene):
    await scene.slash(scene.bo, "play", deal=1, private=True)
    score = (await scene.player(scene.bo).win()).game.score
    post = click(scene, scene.bo, await scene.slash(scene.bo, "history"), f"Beat my {score}")
    return Case(SEND, post, lambda: len(scene.showing("🏁")) == 1, sends=1)


async def posted_score(scene):
    await (await score_card(scene)).act().answered()
    await scene.bot.settled()
    return scene.channel.messages[0]


@case
async def score_cards_tally(scene):
    await scene.click(scene.ada, card := await posted_score(scene), "Play")
    return Case(EDIT, scene.player(scene.ada).win, lambda: "won by 1" in card.text, message=card)


@case
async def score_card_after_erasure(scene):
    card = await posted_score(scene)
    return Case(REMOVE, await scene.about_to_erase(scene.bo), lambda: card.deleted, message=card)
