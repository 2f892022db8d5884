"""The positions that a search has met, and an index that finds them by their exact keys."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernel.native import inlined

Nodes = NDArray[Any]
Links = NDArray[np.int32]

NODE = np.dtype(
    [
        ("a", np.int64),  # a, b and c are the packed board
        ("b", np.int64),
        ("c", np.int64),
        ("parent", np.int32),
        ("next", np.int32),  # in its bucket of the queue
        ("score", np.int16),  # moves from the start
        ("bound", np.int8),  # moves to a win, at least
        ("card", np.int8),  # card and target are the play that led here
        ("target", np.int8),
        ("waiting", np.bool_),  # neither expanded nor superseded
    ],
    align=True,
)
NONE = 0  # node 0 holds no position

# A slot holds a node's number under a few bits of its hash, which spare most visits to nodes.
NUMBER_BITS = 23
NUMBER = (1 << NUMBER_BITS) - 1
FIRST_SLOTS = 1024


@inlined
def hash_of(a: int, b: int, c: int) -> int:
    mixed = (a ^ a >> 29) * 0x2545_F491_4F6C_DD1D + b
    mixed = (mixed ^ mixed >> 31) * 0x5851_F42D_4C95_7F2D + c
    mixed = (mixed ^ mixed >> 30) * 0x2545_F491_4F6C_DD1D
    return mixed >> 32 & 0x7FFF_FFFF


@inlined
def find(nodes: Nodes, slots: Links, size: int, a: int, b: int, c: int) -> tuple[int, int]:
    """The slot where a key belongs, and its node or NONE."""
    hashed = hash_of(a, b, c)
    slot = hashed & (size - 1)
    while slots[slot] != NONE:
        entry = slots[slot]
        if (entry ^ hashed) >> NUMBER_BITS == 0:
            node = nodes[entry & NUMBER]
            if node["a"] == a and node["b"] == b and node["c"] == c:
                break
        slot = (slot + 1) & (size - 1)
    return slot, slots[slot] & NUMBER


@inlined
def enter(nodes: Nodes, slots: Links, slot: int, number: int) -> None:
    node = nodes[number]
    slots[slot] = hash_of(node["a"], node["b"], node["c"]) & ~NUMBER | number


@inlined
def reindex(nodes: Nodes, used: int, slots: Links, wanted: int) -> int:
    """Index the nodes afresh, and return in how many slots. The later of two equal keys wins."""
    size = FIRST_SLOTS
    while size < wanted:
        size *= 4
    size = min(size, len(slots))
    for slot in range(size):
        slots[slot] = NONE
    for number in range(1, used):
        node = nodes[number]
        enter(nodes, slots, find(nodes, slots, size, node["a"], node["b"], node["c"])[0], number)
    return size


@inlined
def sweep(nodes: Nodes, used: int, best: int, buckets: Links, slots: Links) -> tuple[int, int]:
    """Keep only the waiting nodes, the best, and the ways to them. Returns `used` and `best` anew.

    This overwrites the index, and a position that is forgotten may be searched again.
    """
    for bucket in range(len(buckets)):
        number, buckets[bucket] = buckets[bucket], NONE
        while number != NONE:
            node = nodes[number]
            number, node["next"] = node["next"], bucket
    for number in range(1, used):
        slots[number] = number == best or nodes[number]["waiting"]
    for number in range(used - 1, 0, -1):  # a parent comes before its children
        slots[nodes[number]["parent"]] |= slots[number]

    kept, slots[NONE] = 1, NONE
    for number in range(1, used):
        if slots[number]:
            nodes[kept], slots[number] = nodes[number], kept
            node = nodes[kept]
            node["parent"] = slots[node["parent"]]
            if node["waiting"]:
                bucket = node["next"]
                node["next"], buckets[bucket] = buckets[bucket], kept
            kept += 1
    return kept, slots[best]
