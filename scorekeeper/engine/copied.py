"""Cards copied from a score sheet, which gives points but no order of turns.

They are part of a game's start, like its seats, so a plain undo never takes them away.
"""

from typing import NamedTuple

from scorekeeper.engine.boxes import Box
from scorekeeper.engine.dice import Throw, require_face
from scorekeeper.engine.game import Game, Player, Turn
from scorekeeper.engine.results import require_totals_for_all_or_none, with_total
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.scoring import require_possible, with_call
from scorekeeper.engine.standings import contenders
from scorekeeper.engine.tie_break import has_dice
from scorekeeper.engine.turns import require_calls, require_on_card, require_rules_with_bonus
from scorekeeper.errors import illegal

MOST_YACHT_BONUS = 15_000
"""The largest bonus that rules can have, earned in every round."""


class CopiedBox(NamedTuple):
    box: Box
    points: int
    """Before any doubling."""
    called: bool = False
    throw: Throw | None = None
    """The final dice, if the sheet has them."""


class CopiedCard(NamedTuple):
    boxes: tuple[CopiedBox, ...]
    yacht_bonus: int = 0
    """As written, since without dice it cannot be worked out."""
    total: int | None = None
    """In a result, this stands in place of the boxes."""
    tie_break_dice: tuple[int, ...] = ()
    lost_tie_break: bool = False


def with_copied_card(game: Game, seat: int, card: CopiedCard) -> Game:
    player, rules = game.players[seat], game.rules
    has_both = card.total is not None and bool(card.boxes or card.yacht_bonus)
    if player.turns or player.copied_bonus or player.stated_total is not None:
        raise illegal("has_a_card", player=player.name)
    if has_both:
        raise illegal("total_is_from_boxes", player=player.name)
    for die in card.tie_break_dice:
        require_face(die)
    player = player._replace(tie_break_dice=card.tie_break_dice, lost_tie_break=card.lost_tie_break)
    if card.total is not None:
        return with_total(game.with_player(seat, player), seat, card.total)
    turns: dict[Box, Turn] = {}
    for box, paid, called, throw in card.boxes:
        require_on_card(player, box)
        require_possible(paid, box, rules)
        if called:
            require_calls(rules)
        if box in turns:
            raise illegal("box_copied_twice", player=player.name, box=box)
        throws, points = (throw,) if throw else (), with_call(paid, called)
        turns[box] = Turn(box, throws, called, points, has_dice=bool(throw), is_copied=True)
    if sum(turn.called for turn in turns.values()) == rules.rounds:
        raise illegal("every_box_called", player=player.name)
    require_yacht_bonus(card.yacht_bonus, rules)
    in_order = tuple(turns[box] for box in rules.card if box in turns)
    return game.with_player(seat, player._replace(turns=in_order, copied_bonus=card.yacht_bonus))


def require_cards_that_agree(game: Game) -> None:
    """Refuse copied cards that are each sound, but cannot be those of one game."""
    require_totals_for_all_or_none(game)
    has_tie_break = has_dice(game) or any(player.lost_tie_break for player in game.players)
    if has_tie_break and not contenders(game):
        raise illegal("tie_break_without_contender")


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


def copied_box(turn: Turn) -> CopiedBox:
    throw = turn.throws[-1] if turn.has_dice else None
    return CopiedBox(turn.box, turn.undoubled, turn.called, throw)


def copied_card(player: Player) -> CopiedCard:
    """The card that a player had at the start of a game."""
    return CopiedCard(
        tuple(map(copied_box, player.turns)),
        player.copied_bonus,
        player.stated_total,
        player.tie_break_dice,
        player.lost_tie_break,
    )


def has_copied_card(player: Player) -> bool:
    return player.left or copied_card(player) != CopiedCard(())
