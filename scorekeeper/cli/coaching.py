"""The commands that help people play better. Each imports the coach, and so NumPy, when run."""

from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.cli import output
from scorekeeper.cli.options import Json, OnePlayer, RulesOption
from scorekeeper.cli.progress import progress_bar
from scorekeeper.cli.session import Session, session_of
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.errors import StorageError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.dice import read_dice, read_throw
from scorekeeper.notation.names import read_player
from scorekeeper.notation.words import argument_words

if TYPE_CHECKING:
    from scorekeeper.coach.advice import Coach


def _coach(session: Session, rules: Rules) -> "Coach":
    from scorekeeper.coach import cache
    from scorekeeper.coach.advice import Coach
    from scorekeeper.coach.solver import solve

    if not cache.is_slow(rules):
        return Coach(rules, solve(rules))
    table = cache.read_solve(session.folder.cache, rules)
    if table is None:
        output.note("Working out best play for these rules; this is done once.")
        with progress_bar("Solving", patience=0) as report:
            table = solve(rules, report)
        try:
            cache.write_solve(session.folder.cache, rules, table)
        except StorageError as error:
            output.note(f"The result could not be kept for next time. {error}")
    return Coach(rules, table)


def _named(words: list[str], game: Game) -> int:
    return read_player(argument_words(words), game.names)


def odds(
    ctx: typer.Context,
    dice: Annotated[list[str], typer.Argument(metavar="DICE", hidden=True)],
    keep: Annotated[
        str | None, typer.Option(metavar="DICE", help="Keep these for the next throw, or none.")
    ] = None,
    throws: Annotated[int, typer.Option(metavar="1|2", min=1, max=2, help="Throws left.")] = 2,
    wanted: Annotated[
        list[str] | None,
        typer.Option("--for", metavar="CATEGORY", help="The chance of any of these; repeat it."),
    ] = None,
    rules: RulesOption = None,
    json: Json = False,
) -> None:
    """Show the exact chance of each box; no game is needed.

    Examples:
      yacht odds 44425
      yacht odds 44425 --keep 444 --throws 1 --for fh --for 4k
    """
    from scorekeeper.coach.odds import odds as work_out
    from scorekeeper.coach.reports import odds_report
    from scorekeeper.views.coaching import odds_lines

    if keep is not None and keep.casefold() in ("none", "nothing"):
        keep = ""
    rule_set = session_of(ctx).rules(rules)
    hand = read_throw(" ".join(dice)).dice
    kept = None if keep is None else read_dice(keep)
    result = work_out(
        rule_set, hand, throws, kept, [read_box(box, rule_set.card) for box in wanted or []]
    )
    if json:
        output.show_json(odds_report(result))
    else:
        output.show(odds_lines(result, rule_set, output.width()))


def hint(ctx: typer.Context, words: OnePlayer = None, json: Json = False) -> None:
    """Rank a player's moves by the final total they lead to.

    This is best play for the player's own average, which is not always the way to win.

    Example: yacht hint Ann
    """
    from scorekeeper.coach.advice import seat_to_advise
    from scorekeeper.coach.reports import hint_report
    from scorekeeper.views.coaching import hint_lines

    session = session_of(ctx)
    game = session.load_game()
    player = game.players[seat_to_advise(game, _named(words, game) if words else None)]
    options = _coach(session, game.rules).hint(player)
    if json:
        output.show_json(hint_report(player.name, options))
    else:
        output.show(hint_lines(player, options, game.rules, output.width()))


def review(ctx: typer.Context, words: OnePlayer = None, json: Json = False) -> None:
    """Split each total into luck and the cost of choices.

    Example: yacht review Ann
    """
    from scorekeeper.coach.reports import review_report
    from scorekeeper.coach.review import review as judge
    from scorekeeper.views.coaching import review_lines

    session = session_of(ctx)
    game = session.load_game()
    players = [game.players[_named(words, game)]] if words else game.players
    coach = _coach(session, game.rules)
    reviews = [judge(coach, player) for player in players]
    if json:
        output.show_json([review_report(each) for each in reviews])
    else:
        output.show(review_lines(reviews, output.width()))
