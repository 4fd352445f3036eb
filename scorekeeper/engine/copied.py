"""Cards copied from a score sheet, which gives points but neither dice nor an order of turns.

They are part of a game's start, like its seats, so a plain undo never takes them away.
"""

from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.results import with_total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import require_possible, with_call
from scorekeeper.engine.turns import require_calls, require_on_card, require_rules_with_bonus
from scorekeeper.errors import illegal

MOST_YACHT_BONUS = 15_000
"""The largest bonus that rules can have, earned in every round."""


class CopiedBox(NamedTuple):
    box: Box
    points: int
    """Before any doubling."""
    called: bool = False


class CopiedCard(NamedTuple):
    boxes: tuple[CopiedBox, ...]
    yacht_bonus: int = 0
    """As written, since without dice it cannot be worked out."""
    total: int | None = None
    """In a result, this stands in place of the boxes."""


def with_copied_card(game: Game, seat: int, card: CopiedCard) -> Game:
    player, rules = game.players[seat], game.rules
    has_both = card.total is not None and bool(card.boxes or card.yacht_bonus)
    if player.turns or player.copied_bonus or player.stated_total is not None:
        raise illegal("has_a_card", player=player.name)
    if has_both:
        raise illegal("total_is_from_boxes", player=player.name)
    if card.total is not None:
        return with_total(game, seat, card.total)
    turns: dict[Box, Turn] = {}
    for box, paid, called in card.boxes:
        require_on_card(player, box)
        require_possible(paid, box, rules)
        if called:
            require_calls(rules)
        if box in turns:
            raise illegal("box_copied_twice", player=player.name, box=box)
        turns[box] = Turn(box, (), called, with_call(paid, called), has_dice=False, is_copied=True)
    if sum(turn.called for turn in turns.values()) == rules.rounds:
        raise illegal("every_box_called", player=player.name)
    require_yacht_bonus(card.yacht_bonus, rules)
    in_order = tuple(turns[box] for box in rules.card if box in turns)
    return game.with_player(seat, player._replace(turns=in_order, copied_bonus=card.yacht_bonus))


def require_yacht_bonus(points: int, rules: Rules) -> None:
    if points:
        require_rules_with_bonus(rules)
    if not 0 <= points <= MOST_YACHT_BONUS:
        raise illegal(
            "bonus_out_of_range", yacht=rules.yacht_name, most=MOST_YACHT_BONUS, points=points
        )


def fix_bonus(game: Game, seat: int, points: int) -> Game:
    """Make the card's whole Yacht bonus that many points."""
    player, rules = game.players[seat], game.rules
    name = rules.yacht_name
    require_rules_with_bonus(rules)
    if not is_from_a_sheet(player):
        raise illegal("card_not_copied", player=player.name, yacht=name)
    require_yacht_bonus(points, rules)
    if points % rules.extra_yacht:
        raise illegal("bonus_not_a_multiple", yacht=name, each=rules.extra_yacht, points=points)
    if points and not player.has_yacht:
        raise illegal("copied_bonus_needs_yacht", player=player.name, yacht=name)
    earned = sum(turn.yacht_bonus for turn in player.turns)
    if points < earned:
        raise illegal("bonus_earned_since", player=player.name, earned=earned)
    return game.with_player(seat, player._replace(copied_bonus=points - earned))


def is_from_a_sheet(player: Player) -> bool:
    return bool(player.copied_bonus) or any(turn.is_copied for turn in player.turns)


def copied_card(player: Player) -> CopiedCard:
    """The card that a player had at the start of a game."""
    boxes = (CopiedBox(turn.box, turn.undoubled, turn.called) for turn in player.turns)
    return CopiedCard(tuple(boxes), player.copied_bonus, player.stated_total)


def has_copied_card(player: Player) -> bool:
    return player.left or copied_card(player) != CopiedCard(())
