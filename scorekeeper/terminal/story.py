"""A finished game's story, in a line or two."""

from scorekeeper.engine.game import Game, Player, Turn, total
from scorekeeper.engine.standings import standings, winners
from scorekeeper.phrases import counted
from scorekeeper.terminal.mends import points_in_words
from scorekeeper.terminal.names import some_of


def story(game: Game) -> list[str]:
    players = [row.player for row in standings(game) if row.place]
    if len(players) == 1:
        turning_point = _calls(players[0])
    elif len(winners(game)) == 1:
        winner, *others = players
        turning_point = _decisive_call(winner, others, game)
        if game.has_known_order:
            turning_point = turning_point or _race(winner, others, game)
    else:
        turning_point = ""
    return [line for line in (_best_turn(players), turning_point) if line]


def _best_turn(players: list[Player]) -> str:
    most = max(turn.earned for player in players for turn in player.turns)
    if not most:
        return ""
    sharing = [each for each in players if any(turn.earned == most for turn in each.turns)]
    if len(sharing) > 1:
        return f"Best turn: {counted(most, 'point')}, by {some_of([p.name for p in sharing], 48)}."
    (player,) = sharing
    number, turn = next(each for each in enumerate(player.turns, 1) if each[1].earned == most)
    return f"Best turn: {player.name}, with {points_in_words(turn)}{_when(turn, number)}."


def _when(turn: Turn, number: int) -> str:
    return "" if turn.is_copied else f" in round {number}"


def _decisive_call(winner: Player, others: list[Player], game: Game) -> str:
    """One without whose doubling the winner would have finished behind."""
    margin = total(winner, game.rules) - max(total(other, game.rules) for other in others)
    number, turn = max(
        enumerate(winner.turns, 1), key=lambda each: each[1].points - each[1].undoubled
    )
    added = turn.points - turn.undoubled
    if added <= margin:
        return ""
    result = f"in a game won by {margin}" if margin else "and forced the tie-break"
    call = f"{winner.name}'s {turn.box.name}{_when(turn, number)}"
    return f"Decisive call: {call} added {added}, {result}."


def _race(winner: Player, others: list[Player], game: Game) -> str:
    def behind(rounds: int) -> int:
        best = max(total(other.after_turns(rounds), game.rules) for other in others)
        return best - total(winner.after_turns(rounds), game.rules)

    gaps = {rounds: behind(rounds) for rounds in range(1, game.rules.rounds + 1)}
    worst = max(gaps, key=lambda rounds: (gaps[rounds], rounds))
    if gaps[worst] > 0:
        return f"Comeback: {winner.name} was {gaps[worst]} behind after round {worst}."
    return f"{winner.name} was never behind at the end of a round."


def _calls(player: Player) -> str:
    calls = [turn for turn in player.turns if turn.called]
    if not calls:
        return ""
    hit = sum(turn.points > 0 for turn in calls)
    added = sum(turn.points - turn.undoubled for turn in calls)
    return f"{hit} of {counted(len(calls), 'call')} hit, adding {counted(added, 'point')}."
