"""What a mend or an Undo changes on a card, and how to say that in any language."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.engine import events
from scorekeeper.engine.game import Player, yacht_bonus
from scorekeeper.engine.log import Log, Step
from scorekeeper.engine.order import current_round
from scorekeeper.engine.standings import play_is_over
from scorekeeper.languages import Language
from scorekeeper.languages.sentences import Writer
from scorekeeper.notation.dice import write_dice
from scorekeeper.web.words import View

_MOST_MENDS_SHOWN = 3


class Item(NamedTuple):
    """A box, throw, keep, call, die or bonus that is on record for a player."""

    key: str
    """That of its words, under `page` in the languages' files."""
    values: Mapping[str, object]
    dice: str = ""

    def in_words(self, language: Language, with_dice: bool = True) -> str:
        text = Writer(language).write(language.page[self.key], **self.values)
        return f"{text} ({self.dice})" if with_dice and self.dice else text


def only_in(player: Player, other: Player) -> list[Item]:
    """What is on record for the player and not for the other, who is them at another moment."""
    theirs = _on_record(other)
    return [each for each in _on_record(player) if each not in theirs]


def change_to_the_card(old: Player, new: Player) -> tuple[list[Item], list[Item]]:
    """What a mend took away and what it added, apart from tie-break dice that it set aside."""
    old, new = old._replace(tie_break_dice=()), new._replace(tie_break_dice=())
    return only_in(old, new), only_in(new, old)


def _on_record(player: Player) -> list[Item]:
    found = []
    for turn in player.turns:
        values = {"box": turn.box, "points": f"{turn.points}*" if turn.called else turn.points}
        found.append(Item("points_in", values, write_dice(turn.dice) if turn.dice else ""))
    for number, die in enumerate(player.tie_break_dice):
        found.append(Item("a_die", {"number": number}, str(die)))
    for number, throw in enumerate(player.throws):
        found.append(Item("a_throw", {"dice": write_dice(throw.dice), "number": number}))
    for number, keep in enumerate(player.keeps):
        found.append(Item("a_keep", {"dice": write_dice(keep.dice) or "–", "number": number}))
    if player.call:
        found.append(Item("a_call", {"box": player.call}))
    if bonus := yacht_bonus(player):
        found.append(Item("bonus_earned", {"points": bonus}))
    return found


def mends_of_this_round(log: Log, language: Language) -> list[View]:
    """The latest mends since the round began, the earliest first, each with who made it."""
    found: list[View] = []
    for step in reversed(log.steps):
        if isinstance(step.event, events.Mend):
            found += [{"text": it, "at": step.origin.time} for it in _sentences(step, language)]
        if len(found) >= _MOST_MENDS_SHOWN or _ends_a_round(step):
            break
    return found[:_MOST_MENDS_SHOWN][::-1]


def _ends_a_round(step: Step) -> bool:
    if isinstance(step.event, events.Mend) or not step.scorers:
        return False
    return play_is_over(step.after) or current_round(step.after) > current_round(step.before)


def _sentences(step: Step, language: Language) -> list[str]:
    """One for each card that the mend changed. Taking back less than a box is no news."""
    words, by, sentences = language.page, step.origin.author or "laptop", []
    is_taken_back = isinstance(step.event, events.TakenBack)
    if is_taken_back and by == "phone" and not step.origin.receipt:
        return []  # nobody tapped it: a call of time gave way to a box that was tapped in time
    for old, new in zip(step.before.players, step.after.players, strict=True):
        if old == new or (is_taken_back and old.turns == new.turns):
            continue
        was, now = change_to_the_card(old, new)
        if is_taken_back:
            what = was[0].in_words(language, with_dice=False)
            sentences.append(words[f"taken_back_{by}"].format(name=new.name, what=what))
        elif was or now:
            with_dice = [it.dice for it in was] != [it.dice for it in now]
            before, after = (
                ", ".join(it.in_words(language, with_dice) for it in items) or words["nothing"]
                for items in (was, now)
            )
            sentences.append(words[f"mended_{by}"].format(name=new.name, was=before, now=after))
    return sentences
