"""The printable sheet of one game."""

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import standings, status
from scorekeeper.files.chances_story import Story
from scorekeeper.files.chart import MOST_LINES, Chart, Run, chart_of
from scorekeeper.files.pages import render_page
from scorekeeper.notation.explaining import explain_play, outcome
from scorekeeper.store.documents import Saved

_PLAYERS_ACROSS = 8


def write_sheet(saved: Saved, story: Story | None) -> str:
    game = saved.game
    return render_page(
        "sheet.html",
        number=saved.number,
        date=saved.filing.date,
        occasion=saved.filing.occasion,
        rules=game.rules,
        rules_in_words=explain_play(game.rules),
        status=status(game),
        round=current_round(game),
        outcome=outcome(game),
        standings=standings(game),
        players=game.players,
        across=_PLAYERS_ACROSS,
        upper_boxes=UPPER_BOXES,
        chart=_running_totals(game) if game.has_known_order else None,
        story=story,
        bonus=bonus,
        total=total,
        upper_sum=upper_sum,
        yacht_bonus=yacht_bonus,
    )


def _running_totals(game: Game) -> Chart:
    runs = []
    for player in (row.player for row in standings(game)[:MOST_LINES]):
        so_far = map(player.after_turns, range(len(player.turns) + 1))
        runs.append(Run(player.name, [total(each, game.rules) for each in so_far]))
    return chart_of(runs, range(1, game.rules.rounds + 1))
