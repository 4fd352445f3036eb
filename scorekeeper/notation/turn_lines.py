"""Reading the shapes of a turn: a call, a throw, and the ways to end it in a box."""

from dataclasses import replace

from scorekeeper.engine import events
from scorekeeper.engine.boxes import ONE_PAIR, UPPER_BOXES, Box
from scorekeeper.engine.dice import HAND_SIZE, THROWS_PER_TURN, Dice
from scorekeeper.engine.game import pays_for
from scorekeeper.engine.offers import Reading, offers
from scorekeeper.engine.points import Number, TurnEnd, points_meant
from scorekeeper.engine.remedies import for_a_bonus
from scorekeeper.engine.scoring import fixed_amount
from scorekeeper.engine.turns import require_rules_with_bonus
from scorekeeper.errors import MalformedError, YachtError, ambiguous, malformed
from scorekeeper.notation.boxes import boxes_spelt
from scorekeeper.notation.dice import count_faces, read_throw
from scorekeeper.notation.figures import Figures, after_keeping, figures_in, read_next_throw
from scorekeeper.notation.keep_lines import keep_of_the_others
from scorekeeper.notation.tokens import Count, Rank, Said
from scorekeeper.notation.words import ALREADY_THROWN, NUMBERS


def call(said: Said) -> list[Reading]:
    """A call. "rolls for a yacht" tells what the player hopes for, which may or may not be one."""
    is_a_call = said.verb == "call" or (said.has("called") and not said.has("thrown"))
    is_a_hope = not is_a_call and said.has("thrown") and "for" in said.values("filler")
    if not (is_a_call or is_a_hope) or said.has("bonus"):
        return []
    entry = events.Called(said.seat, said.values("box")[0])
    return [Reading(entry, malformed("line_only_a_hope") if is_a_hope else None)]


def throw(said: Said) -> list[Reading]:
    """A throw. In a called turn a number alone is refused, and offered as points."""
    (figures, *others), seat, game = figures_in(said), said.seat, said.game
    if others:
        raise malformed("line_points_need_a_box")
    try:
        return [Reading(events.Threw(seat, read_next_throw(figures.text, seat, game)))]
    except MalformedError as refusal:
        if keeps := _as_thrown_again(said):
            raise malformed("line_thrown_again").offering(offers(keeps, game)) from None
        if (box := said.player.call) and figures.number:
            meant = points_meant(figures.number, box, game.rules, is_called=True)
            scores = offers((events.Scored(seat, None, box, it) for it in meant), game)
            refusal.offering([*refusal.remedies, *scores])
        raise


def count(said: Said) -> list[Reading]:
    """A count of one face, which goes in that face's box, with any points that it comes to."""
    counted: Count = said.values("count")[0]
    box, total = UPPER_BOXES[counted.face - 1], "".join(said.values("figures"))
    are_new_dice = counted.dice and (counted.are_more or said.has("more"))  # "two more fours"
    if are_new_dice or (total and not (total.isdecimal() and len(total) <= 2)):
        return []
    player, end = said.player, _turn_end(said, box)
    if counted.are_more:  # "no more fours"
        held = player.kept or (player.throws[-1].dice if player.throws else Dice())
        as_held = end.by_points(counted.face * held.count(counted.face))
        return [as_held._replace(doubt=malformed("line_no_box_chosen"))]
    if counted.is_a_pair and ONE_PAIR in player.open_boxes:
        entries = [events.Scored(said.seat, None, it, 2 * counted.face) for it in (ONE_PAIR, box)]
        return [Reading(entry, ambiguous("line_pair_or_upper", box=box)) for entry in entries]
    if total:
        readings = end.coming_to(int(total), end.by_a_count(counted.dice))
    elif counted.may_be_points:
        number = Number(counted.dice, False if said.has("called") else None)
        readings = end.by_a_number(number, may_be_a_count=True)
    else:
        readings = end.by_a_count(counted.dice)
    if single_dice := after_keeping(player.kept, counted.may_be_dice):
        readings.append(Reading(events.Threw(said.seat, single_dice)))
    return _unless_thrown_again(said, readings)


def score(said: Said) -> list[Reading]:
    """A box, with dice, points, both or neither."""
    box = next(token for token in said.tokens if token.kind == "box")
    face = None if figures_in(said) else NUMBERS.get(box.text)
    if face and said.has("thrown", "made"):
        return []  # "rolled five" is a die, and not the start of Fives
    readings, last = _in_the_box(said, box.value), said.player.last_throw
    is_talk = said.has("filler", "and", "pointer", "cheer")  # "just one"
    if face and last and said.verb == "-" and (is_talk or face not in last.dice):
        return [it._replace(doubt=ambiguous("line_several_readings")) for it in readings]
    return _unless_thrown_again(said, readings)


def score_a_straight(said: Said) -> list[Reading]:
    """The called straight, or else the one open straight that the dice pay in."""
    straights, player, figures = said.values("straight")[0], said.player, figures_in(said)
    if player.call and player.call in straights:
        return _in_the_box(said, player.call)
    is_outdated = player.kept is not None and said.has("made", "cheer", "thrown")
    dice = None if is_outdated or said.verb == "scratch" else player.last_throw
    if figures:
        dice = after_keeping(player.kept, figures[0].text)
        dice = dice or (None if figures[0].number else read_throw(figures[0].text))
    pays = pays_for(player, dice.dice, said.game.rules) if dice else {}
    paying = [box for box in straights if pays.get(box)]
    return _in_the_box(said, paying[0]) if len(paying) == 1 else []


def score_the_call(said: Said) -> list[Reading]:
    """A turn that names no box, and so ends in the called one."""
    figures, named = figures_in(said), said.first("who")
    is_part_of_a_name = named and named.rank != Rank.WHOLE_NAME
    if said.verb == "-" and not figures:
        if is_part_of_a_name and len(said.tokens) == 1:
            return []  # alone, b is as likely Big Straight as Bob
        raise _says_too_little(said)
    seat, player = said.seat, said.player
    may_be_a_box = named and not figures and boxes_spelt(named.text, player.card)
    if may_be_a_box and not player.call and (said.verb == "scratch" or is_part_of_a_name):
        return []  # "scratch yacht" is the box, unless a player called Yacht has made a call
    number = figures[0].number if figures else None
    if said.has("called") and not number:
        raise malformed("line_call_needs_a_box")
    if said.verb == "-" and not (said.has("points", "bonus") or (number and number.is_doubled)):
        return []
    if not figures and said.verb == "score":
        return [Reading(events.Scored(seat))]
    if player.call:
        return _in_the_box(said, player.call)
    if len(figures) != 1 or (number and not after_keeping(player.kept, figures[0].text)):
        raise malformed("line_no_call_no_box", player=player.name)
    return [Reading(events.Scored(seat, read_next_throw(figures[0].text, seat, said.game)))]


def missed(said: Said) -> list[Reading]:
    """A line such as "no yacht" does not say that the turn ends there, so its zero is offered."""
    zero = events.Scored(said.seat, None, said.values("box")[0], 0)
    return [Reading(zero, malformed("line_no_box_chosen"))]


def _turn_end(said: Said, box: Box) -> TurnEnd:
    require_usual_bonus(said)
    kinds = {token.kind for token in said.tokens}
    marks = [kind in kinds for kind in ("called", "bonus", "as_written")]
    entry = events.Scored(said.seat, None, box, None, *marks)
    was_made = not kinds.isdisjoint(("made", "cheer", "thrown"))
    return TurnEnd(said.game, entry, box, was_made, was_thrown="thrown" in kinds)


def _in_the_box(said: Said, box: Box) -> list[Reading]:
    """The readings of a turn that ends in that box, with the line's dice, points, or both."""
    end, figures = _turn_end(said, box), figures_in(said)
    if said.verb == "scratch" and not figures:  # whatever dice are kept
        return [Reading(replace(end.entry, points=0))]
    if said.verb == "scratch":
        figures.append(Figures("0", Number(0)))
    if not figures:
        return end.alone()
    first, *others = sorted(figures, key=lambda each: each.number is not None)
    if first.number and not others and not said.has("more"):
        return end.by_a_number(first.number)
    total = others[0].number if len(others) == 1 else None
    if others and not (total and count_faces(first.text) >= HAND_SIZE):
        raise malformed("line_not_one_turn")
    readings = [end.by_dice(read_next_throw(first.text, said.seat, said.game, box))]
    return end.coming_to(total.value, readings) if total else readings


def _says_too_little(said: Said) -> YachtError:
    """The refusal of a line with no verb, figures or box. "got it" offers the called box."""
    if said.has("bonus"):
        return bonus_alone(said)
    if not said.has("made", "thrown", "called"):
        return malformed("line_player_alone") if said.has("who") else malformed("line_no_entry")
    call, refusal = said.player.call, malformed("line_needs_dice_or_a_box")
    amount = fixed_amount(call, said.game.rules) if call else None
    if call and said.has("made") and (amount or said.player.kept is None):
        refusal.offering(offers([events.Scored(said.seat, None, call, amount)], said.game))
    return refusal


def bonus_alone(said: Said) -> YachtError:
    require_rules_with_bonus(said.game.rules)
    refusal = malformed("line_bonus_alone", yacht=said.game.rules.yacht_box)
    return refusal.offering(for_a_bonus(said.game, said.seat))


def require_usual_bonus(said: Said) -> None:
    """Refuse a bonus that is given as another amount than the rules pay."""
    rules, usual = said.game.rules, said.game.rules.extra_yacht
    for points in said.values("bonus"):
        if rules.has_yacht_bonus and points not in (None, usual):
            raise malformed("line_other_bonus", yacht=rules.yacht_box, usual=usual, said=points)


def _as_thrown_again(said: Said) -> list[events.Kept]:
    """The keep, if a line such as "throw sixes" or "ones again" may name dice to throw again."""
    has_fallen = any(word in ALREADY_THROWN for word in said.values("thrown"))
    names_a_face = said.has("thrown") and said.has("box", "count")
    if said.says_again or (names_a_face and not (has_fallen and figures_in(said))):
        return keep_of_the_others(said)
    return []


def _unless_thrown_again(said: Said, readings: list[Reading]) -> list[Reading]:
    """The readings, in doubt if the line may name dice to throw again rather than end the turn."""
    if said.verb != "-" or not said.has("thrown", "again"):
        return readings
    keeps, entries = _as_thrown_again(said), [reading.entry for reading in readings]
    has_dice = all(getattr(entry, "throw", None) for entry in entries)
    if keeps or (said.says_again and not has_dice and len(said.player.throws) < THROWS_PER_TURN):
        return [Reading(entry, ambiguous("line_again_or_the_end")) for entry in [*keeps, *entries]]
    return readings
