"""Estimated spreads, from seeded games played for the average."""

from collections.abc import Sequence

import numpy as np

from scorekeeper.coach.advice import Coach
from scorekeeper.coach.arrays import Indices, Values
from scorekeeper.coach.play import Play
from scorekeeper.coach.prospects import Prospect
from scorekeeper.coach.spreads import BLOCK, FEWEST_FOR_THREADS
from scorekeeper.coach.ways import ways_from
from scorekeeper.coach.workers import Progress, Workers

_SEED = 1938


def sampled_spreads(
    coach: Coach, prospects: Sequence[Prospect], games: Sequence[int], progress: Progress | None
) -> list[Values]:
    """For each prospect, the share of that many games that earned each number of points."""
    random = np.random.default_rng(_SEED)
    drawn = [
        (each, random.choice(len(each.chances), count, p=each.chances))
        for each, count in zip(prospects, games, strict=True)
    ]
    positions = np.concatenate([each.positions[outcomes] for each, outcomes in drawn])
    earned = np.concatenate([each.earned[outcomes] for each, outcomes in drawn])
    ways = ways_from(coach.rules, np.unique(positions))
    play, boxes_open = Play(ways), coach.positions.open_boxes(positions).sum(axis=0)
    draws = np.empty(len(positions))

    def play_a_turn(which: Indices) -> int:
        numbers, columns = np.unique(positions[which], return_inverse=True)
        steps = ways.steps(numbers)
        chances = play.for_the_average(steps, ways.cards(numbers), coach.to_come, workers.space)
        # Laid end to end, each position's chances take up one unit of the line.
        cells = np.flatnonzero(chances.T)
        ends = chances.T.ravel()[cells].cumsum()
        cell = cells[np.minimum(ends.searchsorted(columns + draws[which]), len(cells) - 1)]
        column, way = np.divmod(cell, len(chances))
        positions[which] = steps.positions[way, column]
        earned[which] += steps.earned[way, column]
        return len(which)

    with Workers(int(boxes_open.sum()), progress, FEWEST_FOR_THREADS, BLOCK, np.float32) as workers:
        for count in range(boxes_open.max(), 0, -1):
            random.random(out=draws)
            workers.run(play_a_turn, _in_blocks(np.flatnonzero(boxes_open >= count), positions))
    by_prospect = np.split(earned, np.cumsum(games)[:-1])
    return [np.bincount(points) / len(points) for points in by_prospect]


def _in_blocks(games: Indices, positions: Indices) -> list[Indices]:
    """Games in the same position share a block, so that its turn is worked out once."""
    in_order = games[np.argsort(positions[games], kind="stable")]
    firsts = np.unique(positions[in_order], return_index=True)[1]
    return np.split(in_order, firsts[BLOCK::BLOCK])
