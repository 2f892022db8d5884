"""The one search. Its weights and width make it greedy, A*, a beam, or anything between."""

from typing import NamedTuple

from bot.solver.kernel.board import DECK, Board, Rules, Words, pack, settle, unpack
from bot.solver.kernel.deadlocks import Deadlocks, can_clear, fill, index_of
from bot.solver.kernel.estimates import Weights, guess, lower_bound, study
from bot.solver.kernel.native import word
from bot.solver.kernel.plays import MOST_PLAYS, Survey, list_plays, read_play
from bot.solver.kernel.table import NONE, Links, Nodes, enter, find, reindex, sweep

NO_LIMIT = 30_000  # above any score, and within a node's 16 bits
ANY_WIDTH = 1 << 62
BUCKETS = 4096
NOTES, NOTE_WORDS = 5, 64
RUNS_ADD = 2  # runs so seldom add more to the bound that it does not pay to look
CHORES_A_POSITION = 6  # filling so many entries, or sweeping so many nodes, counts as one position


class Goal(NamedTuple):
    under: int  # only wins that score less are of interest
    enough: int  # stop at a win that scores this or less
    work: int  # stop after looking at this many positions
    width: int = ANY_WIDTH  # go on from no more than this many positions of each score


def search(
    rules: Rules,
    start: Board,
    beneath: Words,
    weights: Weights,
    goal: Goal,
    deadlocks: Deadlocks,
    filled: bool,
    nodes: Nodes,
    slots: Links,
    buckets: Links,
    notes: Words,
    plays: Words,
) -> tuple[int, int, int]:
    """Returns the best win's node or NONE, a bound that no win scores under, and the work done.

    The bound is NO_LIMIT when there is proved to be no win at all.
    """
    survey, above, expanded = Survey(notes[0], notes[1], notes[2]), notes[3], notes[4]
    start = settle(rules, beneath, start)
    if start.home == DECK:
        nodes[1]["parent"], nodes[1]["score"] = NONE, 0
        return 1, 0, 0
    blockers, misplaced = study(rules, beneath, start, above)
    under, scoring, table, work = goal.under, goal.enough < NO_LIMIT, deadlocks.table, 0
    if not filled:
        fill(deadlocks)
        work = len(table) // CHORES_A_POSITION
    # A run in suit waits for nothing that its first card does not.
    with_runs = deadlocks.included != 0 and rules.turn != 0

    root = nodes[1]
    root["a"], root["b"], root["c"] = pack(start)
    root["parent"] = root["next"] = NONE
    root["score"], root["waiting"] = 0, True
    root["bound"] = lower_bound(rules, blockers, start) + table[index_of(deadlocks, start.stacked)]
    for bucket in range(BUCKETS):
        buckets[bucket] = NONE
    for score in range(NOTE_WORDS):
        expanded[score] = 0
    buckets[0] = 1

    best, used, size = word(NONE), word(2), word(0)
    first, passed_over = 0, NO_LIMIT
    while work < goal.work:
        if used + MOST_PLAYS > len(nodes):
            if not scoring:  # only a limit on the score keeps a search that forgets from circling
                break
            work += used // CHORES_A_POSITION
            used, best = sweep(nodes, used, best, buckets, slots)
            if used + MOST_PLAYS > len(nodes) * 7 // 8:
                break
            size = word(0)
        if 2 * (used + MOST_PLAYS) > size and size < len(slots):
            size = reindex(nodes, used, slots, 2 * (used + MOST_PLAYS))

        while first < BUCKETS and buckets[first] == NONE:
            first += 1
        if first == BUCKETS:
            return best, min(under, passed_over), work
        number = buckets[first]
        node = nodes[number]
        buckets[first] = node["next"]
        waiting, node["waiting"] = node["waiting"], False
        if not waiting or node["score"] + node["bound"] >= under:
            continue
        expanded[node["score"] % NOTE_WORDS] += 1
        if expanded[node["score"] % NOTE_WORDS] > goal.width:
            passed_over = min(passed_over, node["score"] + node["bound"])
            continue

        board = unpack(rules, beneath, node["a"], node["b"], node["c"])
        total = list_plays(rules, beneath, board, survey, plays)
        work += total + 1
        entry_before = index_of(deadlocks, board.stacked)
        for play in range(total):
            after, cost, card, target = read_play(plays, play)
            score, blocking = node["score"] + cost, lower_bound(rules, blockers, after)
            entry = entry_before - index_of(deadlocks, board.stacked ^ after.stacked)
            bound = blocking + table[entry]
            if score + bound >= under:
                continue
            a, b, c = pack(after)
            slot, twin = find(nodes, slots, size, a, b, c)
            if twin != NONE and (not scoring or nodes[twin]["score"] <= score):
                continue
            if with_runs and score + bound + RUNS_ADD >= under:
                spare = under - 1 - score - blocking
                clear, tried = can_clear(rules, beneath, after, deadlocks, entry, spare)
                work += tried
                if not clear:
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
    # Any better win passes through a node that was passed over, or is still waiting.
    for number in range(1, used):
        node = nodes[number]
        if node["waiting"]:
            passed_over = min(passed_over, node["score"] + node["bound"])
    return best, min(under, passed_over), work
