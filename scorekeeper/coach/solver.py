"""Best play for the average score, by backward induction from a full card to an empty one."""

import numpy as np

from scorekeeper.coach.arrays import Values
from scorekeeper.coach.blocks import LARGEST_BLOCK, Block, blocks_by_boxes_open
from scorekeeper.coach.positions import positions_of
from scorekeeper.coach.turns import TurnSolver
from scorekeeper.coach.workers import Progress, Workers
from scorekeeper.engine.rules import Rules

_FEWEST_FOR_THREADS = 20_000


def solve(rules: Rules, progress: Progress | None = None) -> Values:
    """The average points still to come in each of `positions_of(rules)`."""
    solver, layers = TurnSolver(rules), blocks_by_boxes_open(positions_of(rules))
    total = sum(block.size for blocks in layers for block in blocks)
    workers = Workers(total, progress, _FEWEST_FOR_THREADS, LARGEST_BLOCK, np.float32)

    def solve_block(block: Block) -> int:
        solver.solve(block, workers.space)
        return block.size

    with workers:
        for blocks in layers:
            workers.run(solve_block, blocks)
    return solver.table
