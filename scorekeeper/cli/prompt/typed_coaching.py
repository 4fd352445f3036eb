"""The coach's commands at the prompt, and the switches that keep its answers on screen."""

from contextlib import suppress

from scorekeeper.actions.replies import Goal, Notice, Reply, Topics
from scorekeeper.actions.session import Session
from scorekeeper.engine.game import Game
from scorekeeper.errors import YachtError
from scorekeeper.notation import flags
from scorekeeper.notation.arguments import Arguments, misuse
from scorekeeper.notation.names import read_any_player
from scorekeeper.phrases import quoted

_SWITCHES = {"on": True, "off": False}


def ask_the_coach(session: Session, typed: Arguments) -> Reply:
    """For odds, hint and chances. They import NumPy, which keeping score never needs."""
    if typed.verb.word == "odds":
        from scorekeeper.actions.odds import odds

        return odds(
            session,
            typed.words,
            keep=typed.value(flags.KEEP),
            throws=_throws_left(typed),
            wanted=typed.values(flags.FOR),
            rules=typed.value(flags.RULES),
        )
    from scorekeeper.actions import coaching

    word = " ".join(typed.words).casefold()
    if typed.verb.word == "hint":
        if word in _SWITCHES:
            session.listener.note(f"That is a name here; hint switch {word} turns hints {word}.")
        return coaching.hint(session, typed.words, _goal(typed))
    if typed.words:
        raise misuse(typed.verb, f"is for everyone, so it takes only on or off, not {quoted(word)}")
    return coaching.chances(session, _target(typed))


def switched(topics: Topics, typed: Arguments, game: Game) -> tuple[Topics, Notice] | None:
    """None unless the line turns a topic on or off. A player's name outranks the bare word."""
    words = [word.casefold() for word in typed.words]
    is_switch = bool(words) and words[-1] in _SWITCHES and words[:-1] in ([], ["switch"])
    if not is_switch or typed.has(flags.HELP):
        return None
    verb, is_on = typed.verb.word, _SWITCHES[words[-1]]
    if verb == "hint":
        with suppress(YachtError):
            read_any_player(typed.words, game.names)
            return None
    if typed.has(flags.JSON):
        raise misuse(typed.verb, f"{words[-1]} takes no --json")
    if verb == "hint":
        topics = topics._replace(hint=is_on, goal=_goal(typed) if is_on else None)
    else:
        topics = topics._replace(chances=is_on, target=_target(typed) if is_on else None)
    what = "Hints" if verb == "hint" else "Chances"
    return topics, Notice(f"{what} are on, until {verb} off." if is_on else f"{what} are off.")


def _goal(typed: Arguments) -> Goal | None:
    target = _target(typed)
    if typed.has(flags.WIN) and target is not None:
        raise misuse(typed.verb, "takes --win or --target, not both")
    return Goal(target) if typed.has(flags.WIN) or target is not None else None


def _target(typed: Arguments) -> int | None:
    word = typed.value(flags.TARGET)
    if word is None:
        return None
    with suppress(ValueError):
        if int(word) >= 0:
            return int(word)
    raise misuse(typed.verb, f"takes a total after --target, such as 200, not {quoted(word)}")


def _throws_left(typed: Arguments) -> int | None:
    word = typed.value(flags.THROWS)
    if word is None:
        return None
    if not (word.isdecimal() and int(word) in (1, 2)):
        raise misuse(typed.verb, f"takes --throws 1 or 2, not {quoted(word)}")
    return int(word)
