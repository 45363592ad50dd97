"""The positions that a search has met, and the queue of those it has yet to look into."""

from spider_solitaire.solver.jit import subroutine

from .columns import LOW_BITS
from .memory import Memory

_UNTIDINESS_PER_COST = 6
_NOT_QUEUED = -1
_UNREACHED = 2**31 - 1


@subroutine
def clear(memory: Memory, budget: int) -> None:
    size = 1024
    while size < 2 * budget:
        size *= 2
    memory.bucket_mask = size - 1
    for bucket in range(size):
        memory.buckets[bucket] = -1
    memory.node_count = memory.queue_length = 0


@subroutine
def find(memory: Memory, key: int, parent: int, move: int) -> int:
    """The node of a position, added if it is new."""
    bucket = key & memory.bucket_mask
    while memory.buckets[bucket] >= 0:
        if memory.nodes[memory.buckets[bucket]].key == key:
            return int(memory.buckets[bucket])
        bucket = (bucket + 1) & memory.bucket_mask
    index: int = memory.node_count
    memory.node_count = index + 1
    memory.buckets[bucket] = index
    node = memory.nodes[index]
    node.key, node.parent, node.move = key, parent, move
    node.cost, node.slot, node.built = _UNREACHED, _NOT_QUEUED, False
    return index


@subroutine
def _place(memory: Memory, slot: int, order: int, index: int) -> None:
    memory.queue_order[slot] = order
    memory.queue_node[slot] = index
    memory.nodes[index].slot = slot


@subroutine
def _move_slot(memory: Memory, source: int, target: int) -> None:
    _place(memory, target, memory.queue_order[source], int(memory.queue_node[source]))


@subroutine
def enqueue(memory: Memory, index: int) -> None:
    """Queue a node, or move it forward after a cheaper line has reached it."""
    node = memory.nodes[index]
    rank = node.untidiness + node.cost * _UNTIDINESS_PER_COST
    # Ties go by the position's own key, never by the order of discovery: see `search`.
    order = rank << 32 | node.key & LOW_BITS
    slot = int(node.slot)
    if slot == _NOT_QUEUED:
        slot = memory.queue_length
        memory.queue_length += 1
    while slot > 0 and memory.queue_order[(slot - 1) >> 1] > order:
        _move_slot(memory, (slot - 1) >> 1, slot)
        slot = (slot - 1) >> 1
    _place(memory, slot, order, index)


@subroutine
def dequeue(memory: Memory) -> int:
    index = int(memory.queue_node[0])
    memory.queue_length -= 1
    last = memory.queue_length
    slot, child = 0, 1
    while child < last:
        child += child + 1 < last and memory.queue_order[child + 1] < memory.queue_order[child]
        if memory.queue_order[last] <= memory.queue_order[child]:
            break
        _move_slot(memory, child, slot)
        slot, child = child, 2 * child + 1
    _move_slot(memory, last, slot)
    memory.nodes[index].slot = _NOT_QUEUED
    return int(index)
