"""Exact spreads: the chance of each number of points still to come, in play for the average."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.arrays import Indices, Values
from scorekeeper.coach.play import Play
from scorekeeper.coach.positions import NOWHERE
from scorekeeper.coach.spread_table import SpreadTable
from scorekeeper.coach.ways import Steps, Ways, ways_from
from scorekeeper.coach.workers import Progress, Workers, slices

BLOCK = 256
FEWEST_FOR_THREADS = 5000
_MOST_STEPPED = 1024
_MOST_MIXED = 100_000  # figures at once, so that they stay in the processor's cache


class Ahead(NamedTuple):
    """All that can follow from some positions."""

    wanted: Indices
    ways: Ways
    layers: list[Indices]
    """The positions by how many boxes are open, from none upward."""

    @property
    def size(self) -> int:
        return sum(map(len, self.layers))


def ahead_of(coach: Coach, wanted: Indices, most: float = np.inf) -> Ahead | None:
    """None if it has more than the most positions."""
    ways = ways_from(coach.rules, wanted)
    boxes_open = coach.positions.open_boxes(wanted).sum(axis=0)
    layers: list[Indices] = []
    for count in range(boxes_open.max(), -1, -1):
        is_reached = np.zeros(coach.positions.count + 1, dtype=bool)
        is_reached[wanted[boxes_open == count]] = True
        for part in slices(len(layers[0]) if layers else 0, _MOST_STEPPED):
            is_reached[ways.leads_to(layers[0][part])] = True
        layers.insert(0, np.flatnonzero(is_reached[:NOWHERE]))
        if sum(map(len, layers)) > most:
            return None
    return Ahead(wanted, ways, layers)


def every_spread(coach: Coach, progress: Progress | None = None) -> SpreadTable:
    ahead = ahead_of(coach, np.arange(coach.positions.count))
    assert ahead
    return exact_spreads(coach, ahead, progress)


def exact_spreads(coach: Coach, ahead: Ahead, progress: Progress | None = None) -> SpreadTable:
    """Those of the wanted positions."""
    starts, ends = np.zeros((2, coach.positions.count), dtype=np.intp)
    is_wanted = np.zeros(coach.positions.count, dtype=bool)
    is_wanted[ahead.wanted] = True
    pieces, length = [], 0
    for layer, spreads in zip(ahead.layers, _by_layer(coach, ahead, progress), strict=True):
        numbers, kept = layer[is_wanted[layer]], spreads[is_wanted[layer]]
        widths = kept.shape[1] - (kept[:, ::-1] > 0).argmax(axis=1)
        pieces.append(kept[np.arange(kept.shape[1]) < widths[:, None]])
        ends[numbers] = length + widths.cumsum()
        starts[numbers] = ends[numbers] - widths
        length += len(pieces[-1])
    return SpreadTable(starts, ends, np.concatenate(pieces))


def _by_layer(coach: Coach, ahead: Ahead, progress: Progress | None) -> Iterator[Values]:
    """A row for each position, and a column for each number of points."""
    full_cards, *layers = ahead.layers
    spreads: Values = np.ones((len(full_cards), 1))
    yield spreads
    if not layers:
        return
    play = Play(ahead.ways)
    total = ahead.size - len(full_cards)
    with Workers(total, progress, FEWEST_FOR_THREADS, BLOCK, np.float32) as workers:
        for later, layer in zip(ahead.layers, layers, strict=False):
            spreads = _one_turn_back(coach, play, ahead.ways, layer, later, spreads, workers)
            yield spreads


def _one_turn_back(
    coach: Coach,
    play: Play,
    ways: Ways,
    layer: Indices,
    later: Indices,
    later_spreads: Values,
    workers: Workers,
) -> Values:
    row_of = np.zeros(coach.positions.count, dtype=np.intp)
    row_of[later] = range(len(later))
    most = ways.most_earned
    width = later_spreads.shape[1] + most
    moved = sliding_window_view(np.pad(later_spreads, [(0, 0), (most, most)]), width, axis=1)
    spreads = np.empty((len(layer), width))

    def solve_block(block: slice) -> int:
        steps, cards = ways.steps(layer[block]), ways.cards(layer[block])
        chances = play.for_the_average(steps, cards, coach.to_come, workers.space)
        _mix(chances, Steps(row_of[steps.positions], most - steps.earned), moved, spreads[block])
        return len(layer[block])

    workers.run(solve_block, slices(len(layer), BLOCK))
    return spreads[:, : np.flatnonzero(spreads.any(axis=0))[-1] + 1]


def _mix(chances: Values, cells: Steps, moved: Values, out: Values) -> None:
    """Each position's spread is the later ones, moved up by what is earned on the way to them."""
    counts = (chances > 0).sum(axis=0)
    taken = np.argsort(chances == 0, axis=0, kind="stable")[: counts.max()]
    weights = np.take_along_axis(chances, taken, 0).T
    rows, offsets = (np.take_along_axis(each, taken, 0).T for each in cells)
    for part in slices(len(out), max(_MOST_MIXED // (len(taken) * out.shape[1]), 1)):
        used = part, slice(counts[part].max())
        np.matmul(weights[used][:, None], moved[rows[used], offsets[used]], out=out[part, None])
