"""The printable sheet: one page that needs no network and runs no script."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import bonus, total, upper_sum, yacht_bonus
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import standings, status
from scorekeeper.exchange.chart import running_totals
from scorekeeper.notation.explaining import explain_play, outcome
from scorekeeper.store.documents import Saved

_PLAYERS_ACROSS = 8


def write_sheet(saved: Saved) -> str:
    game = saved.game
    environment = Environment(
        loader=PackageLoader("scorekeeper.exchange"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        bonus=bonus, total=total, upper_sum=upper_sum, yacht_bonus=yacht_bonus
    )
    return environment.get_template("sheet.html").render(
        number=saved.number,
        date=saved.date,
        rules=game.rules,
        rules_in_words=explain_play(game.rules),
        status=status(game),
        round=current_round(game),
        outcome=outcome(game),
        standings=standings(game),
        players=game.players,
        across=_PLAYERS_ACROSS,
        upper_boxes=UPPER_BOXES,
        chart=running_totals(game),
    )
