"""The lexer's part for boxes: a name of one word or several, in any language."""

from functools import lru_cache
from itertools import takewhile

from scorekeeper.engine.boxes import ONE_PAIR, TWO_PAIRS, UPPER_BOXES, Box, Card
from scorekeeper.engine.dice import HAND_SIZE
from scorekeeper.languages import Language, chosen
from scorekeeper.notation import boxes
from scorekeeper.notation.dice import count_faces, has_faces, is_dice_text
from scorekeeper.notation.spellings import is_a_number
from scorekeeper.notation.tokens import Rank, Token
from scorekeeper.notation.words import BREAKS, FILLERS, NUMBERS, Words
from scorekeeper.reasons import Reason

_OF_ONE_FACE = ("one_pair", "three_of_a_kind", "four_of_a_kind")


def box_tokens(before: Words, text: Words, card: Card, in_any_language: bool) -> list[Token]:
    """The boxes that the text may open with. A whole name of several words is the only one."""
    if text[0].isdecimal() and _dice_in(before[::-1]) == HAND_SIZE - 1:
        return []  # it is the fifth die
    found: list[Token] = []
    for length in range(1, len(text) + 1):
        phrase, after = " ".join(text[:length]), text[length:]
        tokens, may_go_on = _tokens(phrase, card, chosen(), in_any_language)
        if tokens and not _leads_up_to_a_word(phrase, after):
            if in_any_language and not boxes.english_boxes_fitting(phrase, boxes.EVERY_BOX):
                doubt = _doubt_in_another_language(phrase, tokens[0].value, before, after, card)
                tokens = [token._replace(doubt=token.doubt or doubt) for token in tokens]
            may_be_two_points = text[0] == "2" and TWO_PAIRS in card and not _dice_in(before[::-1])
            if may_be_two_points and boxes.boxes_named(phrase[2:], card)[0] == [ONE_PAIR]:
                tokens = [token._replace(is_rough=True) for token in tokens]  # "2 pair"
            found = [*tokens] if length > 1 and tokens[0].rank == Rank.WORD else [*found, *tokens]
        if not (may_go_on and after) or after[0] in BREAKS or not after[0].strip("!*＊"):
            break
    return found


def _dice_in(words: Words) -> int:
    """How many dice the words open with."""
    return count_faces("".join(takewhile(is_dice_text, words)))


@lru_cache(maxsize=16384)
def _tokens(
    text: str, card: Card, shown: Language | None, in_any_language: bool
) -> tuple[list[Token], bool]:
    """A phrase's tokens, and whether a longer one may be a box. The cache needs `shown`."""
    may_go_on, (*others, last) = boxes.may_start_a_box(text, in_any_language), text.split(" ")
    if is_dice_text(text) or not last.strip("-–—") or last.startswith("--"):
        return [], may_go_on
    fits, is_foreign = boxes.boxes_named(text, card, in_any_language)
    if not fits or (is_foreign and others and last == "i"):  # "par i" is not Pari
        return [], may_go_on
    is_spelt = is_foreign or bool(boxes.boxes_spelt(text, boxes.EVERY_BOX))
    ends_in_an_initial = bool(others) and len(last) == 1 and last.isascii() and last.isalpha()
    is_whole = text in NUMBERS or (is_spelt and text != "straight" and not ends_in_an_initial)
    rank, doubt = Rank.WORD if is_whole else Rank.PART, boxes.doubt_about(text, fits, card)
    box = Token("box", None, len(others) + 1, rank, text, doubt)
    tokens = [box._replace(value=it, is_rough=len(text) == 1 and not is_foreign) for it in fits]
    tokens += [it._replace(kind="faces") for it in tokens if is_spelt and it.value in UPPER_BOXES]
    if text == "straight" and len(fits) > 1:
        tokens.append(Token("straight", fits))
    return tokens, may_go_on


def _leads_up_to_a_word(phrase: str, after: Words) -> bool:
    """Whether "on" or "as", which are Ones too, is followed by a word that it may be filler for."""
    if phrase not in FILLERS or not after or after[0] in ("to", "for"):
        return False
    if after[0] == "called":
        return phrase == "as" and chosen() is None
    return any(map(str.isalpha, after[0])) and not after[0].startswith("--")


def _doubt_in_another_language(
    name: str, box: Box, before: Words, after: Words, card: Card
) -> Reason | None:
    """Why the words round a box's name may count dice, which only English words can do."""
    last = before[-1] if before else ""
    if last == "no":  # "no seis" may be "in Sixes"
        return Reason("line_foreign_no", text=f"no {name}")
    is_first = not any(has_faces(it) or boxes.boxes_named(it, card)[0] for it in before[:-1])
    if is_first and box in UPPER_BOXES and last in FILLERS and is_a_number(last):  # "to seksere"
        return Reason("line_foreign_count", text=f"{last} {name}")
    if not after or any(FILLERS.get(word) == "points" for word in after):
        return None
    has_a_link = after[0] in FILLERS and after[0] not in ("for", "to")
    figures = after[1:] if has_a_link else after
    is_a_face = figures[:1] in [[face] for face in "123456"] and _dice_in(figures) < HAND_SIZE
    said = " ".join([name, *after[: 2 if has_a_link else 1]])
    is_upper = any(each in UPPER_BOXES for each in boxes.boxes_named(after[0], card)[0])
    if is_a_number(name) and (is_a_face or is_upper):  # "trois 6", "dos seises"
        return Reason("line_foreign_count", text=said)
    if is_a_face and (has_a_link or (box.key in _OF_ONE_FACE and _dice_in(figures) == 1)):
        return Reason("line_foreign_face", text=said)  # "brelan 6", "par i 6"
    return None
