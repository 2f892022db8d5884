"""The one search. Its weights make it greedy, A*, or anything between."""

from typing import NamedTuple

from bot.solver.kernel.board import DECK, Board, Rules, Words, pack, settle, unpack
from bot.solver.kernel.estimates import Weights, guess, lower_bound, study
from bot.solver.kernel.plays import MOST_PLAYS, Survey, list_plays, read_play
from bot.solver.kernel.table import FIRST_SLOTS, NONE, Links, Nodes, enter, find, reindex

NO_LIMIT = 30_000  # above any score, and within a node's 16 bits
BUCKETS = 4096
NOTES = 4


class Goal(NamedTuple):
    under: int  # only wins that score less are of interest
    enough: int  # stop at a win that scores this or less
    work: int  # stop after looking at this many positions


def search(
    rules: Rules,
    start: Board,
    beneath: Words,
    weights: Weights,
    goal: Goal,
    nodes: Nodes,
    slots: Links,
    buckets: Links,
    notes: Words,
    plays: Words,
) -> tuple[int, int, int]:
    """Returns the best win's node or NONE, a bound that no win scores under, and the work done.

    The bound is NO_LIMIT when there is proved to be no win at all.
    """
    survey, above = Survey(notes[0], notes[1], notes[2]), notes[3]
    start = settle(rules, beneath, start)
    blockers, misplaced = study(rules, beneath, start, above)
    under, scoring = goal.under, goal.enough < NO_LIMIT

    root = nodes[1]
    root["a"], root["b"], root["c"] = pack(start)
    root["parent"] = root["next"] = NONE
    root["score"], root["bound"], root["waiting"] = 0, lower_bound(rules, blockers, start), True
    if start.home == DECK:
        return 1, 0, 0
    used, size = 2, FIRST_SLOTS
    reindex(nodes, used, slots, size)
    for bucket in range(BUCKETS):
        buckets[bucket] = NONE
    buckets[0] = 1

    best, work, first = NONE, 0, 0
    while work < goal.work and used + MOST_PLAYS <= len(nodes):
        while first < BUCKETS and buckets[first] == NONE:
            first += 1
        if first == BUCKETS:
            return best, under, work
        number = buckets[first]
        node = nodes[number]
        buckets[first] = node["next"]
        if not node["waiting"] or node["score"] + node["bound"] >= under:
            continue
        node["waiting"] = False
        if 2 * (used + MOST_PLAYS) > size and size < len(slots):
            size = min(4 * size, len(slots))
            reindex(nodes, used, slots, size)

        board = unpack(rules, beneath, node["a"], node["b"], node["c"])
        total = list_plays(rules, beneath, board, survey, plays)
        work += total + 1
        for play in range(total):
            after, cost, card, target = read_play(plays, play)
            score = node["score"] + cost
            bound = lower_bound(rules, blockers, after)
            if score + bound >= under:
                continue
            a, b, c = pack(after)
            slot, twin = find(nodes, slots, size, a, b, c)
            if twin != NONE:
                if not scoring or nodes[twin]["score"] <= score:
                    continue
                nodes[twin]["waiting"] = False

            child = nodes[used]
            child["a"], child["b"], child["c"] = a, b, c
            child["parent"], child["card"], child["target"] = number, card, target
            child["score"], child["bound"], child["waiting"] = score, bound, True
            enter(nodes, slots, slot, used)
            if after.home == DECK:
                best, under = used, score
            priority = weights.score * score + weights.bound * bound
            bucket = min(priority + guess(weights, above, misplaced, after), BUCKETS - 1)
            child["next"], buckets[bucket] = buckets[bucket], used
            first = min(first, bucket)
            used += 1
        if best != NONE and under <= goal.enough:
            break

    if not scoring:
        return best, root["bound"], work
    # Any better win passes through a node that is still waiting.
    for number in range(1, used):
        node = nodes[number]
        if node["waiting"]:
            under = min(under, node["score"] + node["bound"])
    return best, under, work
