"""Rules and results in plain words."""

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.engine.game import Game, total
from scorekeeper.engine.order import current_round
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.standings import status, winners
from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import counted


def explain_play(rules: Rules) -> list[str]:
    most = counted(rules.max_players, "player")
    if rules.order == "any":
        sentences = [f"Up to {most}, all throwing at once."]
    else:
        sentences = [f"Up to {most}, one at a time in seat order."]
    if rules.calls:
        sentences.append(
            "Any open box but the last may be called before the first throw; "
            "it binds, and pays double."
        )
    else:
        sentences.append("There are no calls.")
    if rules.tie_break:
        sentences.append("A tie for first is settled with one die.")
    else:
        sentences.append("A tie for first is a shared win.")
    if rules.upper_bonus:
        how = ", counted before doubling" if rules.calls else ""
        sentences.append(
            f"{UPPER_BOXES[0].name} to {UPPER_BOXES[-1].name} earn a bonus of {rules.upper_bonus} "
            f"once they reach {rules.upper_bonus_at}{how}."
        )
    return [*sentences, *_explain_five_alike(rules)]


def _explain_five_alike(rules: Rules) -> list[str]:
    name, sentences = rules.yacht_name, []
    if rules.has_yacht_bonus:
        sentences.append(
            f"Once the {name} box holds more than zero, five alike in another box earns a bonus "
            f"of {rules.extra_yacht}."
        )
    if rules.joker == "none":
        return sentences
    joker = f"Once the {name} box is filled, even with a zero, five alike is a joker."
    wild = "counts as a Full House and as either straight"
    if rules.joker == "free":
        return [
            *sentences,
            f"{joker} It may go in any open box and, if its own upper box is filled, {wild}.",
        ]
    unless = "Unless a box was called, it" if rules.calls else "It"
    return [
        *sentences,
        f"{joker} {unless} must go in its own upper box. If that is filled, it goes in any open "
        f"lower box, and {wild}; with none open, it is a zero in an upper box.",
    ]


def outcome(game: Game) -> str:
    """Who won, in a sentence; empty until the game is finished."""
    return outcome_in_any_language(game).in_english() if winners(game) else ""


def outcome_in_any_language(game: Game) -> Sentence:
    """Who won, or how far an unfinished game has come."""
    if status(game) == "playing":
        return Sentence("unfinished", {"round": current_round(game), "rounds": game.rules.rounds})
    if status(game) == "tiebreak":
        return Sentence("unfinished_tie", {})
    seats = winners(game)
    first = game.players[seats[0]]
    if len(game.seated) == 1:
        key = "finishes"
    elif len(seats) > 1:
        key = "share"
    else:
        key = "wins_tie_break" if first.tie_break_dice else "wins"
    return Sentence(key, {"names": list(game.names_of(seats)), "count": total(first, game.rules)})
