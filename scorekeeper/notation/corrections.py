"""Lines such as "sorry, 16", which correct the line before them without saying whose it was."""

from contextlib import suppress
from dataclasses import replace

from scorekeeper.engine import events
from scorekeeper.engine.game import Game
from scorekeeper.engine.log import Step
from scorekeeper.engine.remedies import Remedy, that_work
from scorekeeper.errors import YachtError
from scorekeeper.notation import names
from scorekeeper.notation.everyday import CORRECTIONS, is_filler, plain, verb_meant
from scorekeeper.notation.fix_lines import UnnamedFixError, read_fix
from scorekeeper.notation.words import EDGE, Words, no_breaks

_ABOUT_THE_LAST = ("that", "meant", "mean")


def refuse_a_correction(words: Words, game: Game) -> None:
    """Such a line is never entered as a new turn. "oops Ann" is an undo, and no correction."""
    if names.whole_name(words, game.names):
        return
    for opening in map(str.split, CORRECTIONS):
        rest = words[len(opening) :]
        if list(map(plain, words[: len(opening)])) != opening or not no_breaks(rest):
            continue
        is_one_player = any(not no_breaks(it.rest) for it in names.name_prefixes(rest, game.names))
        if not (is_one_player and verb_meant(words[0]) == "undo"):
            raise UnnamedFixError(
                "To mend the last line, undo it and enter it again, or use fix and a name."
            ).about(rest)


def fixes_for(change: Words, last: Step) -> list[Remedy]:
    """The fix that would make that change for whoever the last entry was about, if there is one."""
    if not isinstance(last.event, events.TurnEvent):
        return []
    player = last.after.players[last.event.seat]
    words = [word for word in no_breaks(change) if plain(word) not in _ABOUT_THE_LAST]
    while len(words) > 1 and is_filler(words[0]):
        words = words[1:]
    if named := names.whole_name(words, [player.name]):
        words = list(named.rest)
    wordings = [words]
    if last.scorers:
        box = player.turns[-1].box.key
        wordings = [words, [box, *words], [box, "to", *words]]
    elif isinstance(last.event, events.Called):
        wordings = [["call", *words], words]
    elif isinstance(last.event, events.Kept):
        wordings = [["keep", *words], words]
    for wording in wordings:
        with suppress(YachtError):
            fix = read_fix([*player.name.split(), EDGE, *wording], last.after)
            if isinstance(fix, events.Fixed) and fix.to == fix.box:
                fix = replace(fix, to=None)
            what = fix.box.name if isinstance(fix, events.Fixed) else "last entry"
            remedy = Remedy(f"you mean {player.name}'s {what}", fix, is_instead=True)
            if that_work(last.after, [remedy]):
                return [remedy]
    return []
