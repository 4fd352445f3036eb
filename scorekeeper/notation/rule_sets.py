"""Rule sets as people write them: built-in names, KEY=VALUE settings, cards and TOML files."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from scorekeeper.engine.boxes import CARD_MEANING, Keys, bad_card, card_choices, require_card
from scorekeeper.engine.rules import RULE_SETS, SETTING_KEYS, Rules
from scorekeeper.engine.settings import SETTINGS, require_allowed, spelt
from scorekeeper.errors import MalformedError
from scorekeeper.notation.boxes import (
    EVERY_BOX,
    boxes_named,
    closest_box,
    english_boxes_fitting,
    is_whole_spelling,
)
from scorekeeper.notation.names import read_label
from scorekeeper.notation.text_files import TextReader, decode, read_bytes, source_name
from scorekeeper.notation.words import LONGEST_LINE
from scorekeeper.phrases import closest, listed, quoted, visible

MOST_TOML = 10_000
"""Characters outside comment lines. The parser's memory grows with the square of a key's length."""

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def setting_key(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().casefold())


def built_in(name: str) -> Rules:
    key = setting_key(name).replace("_", "-")
    if key in RULE_SETS:
        return RULE_SETS[key]
    if key == "kniffel":
        raise MalformedError(
            "Kniffel has the card of the yahtzee rules, but its editions differ on a further five "
            "alike. Use yahtzee, or make a rules file for your edition: "
            "yacht rules yahtzee --toml -o kniffel.toml."
        )
    guess = closest(key, RULE_SETS)
    raise MalformedError(
        f"{quoted(name)} is not a built-in rule set; those are {listed(RULE_SETS)}, "
        "and a rules file's name ends in .toml." + (f" Did you mean {guess}?" if guess else "")
    )


def read_rules(spec: str, folder: Path | None = None, reader: TextReader | None = None) -> Rules:
    """A built-in rule set by name, or a rules file.

    A transcript gives its own folder to look in, and cannot ask for a stream.
    """
    spec = spec.strip()
    is_path = spec == "-" or any(mark in spec for mark in "./\\")
    if not is_path:
        return built_in(spec)
    reader = reader or TextReader()
    if folder is None:
        return _read_file(spec, reader)
    return _read_file(spec if spec == "-" else folder / spec, reader._replace(takes_streams=False))


class RuleChanges:
    """Settings gathered one at a time. Only the whole must make sense, so their order is free."""

    def __init__(self, rules: Rules) -> None:
        self._base = rules
        self._values: dict[str, Any] = {}

    def rules(self) -> Rules:
        return self._base.changed(**self._values) if self._values else self._base

    def assign(self, assignment: str) -> None:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise MalformedError(
                f"{quoted(assignment)} is not KEY=VALUE, such as four_of_a_kind=all."
            )
        self.set(key, value)

    def set(self, typed_key: str, value: object) -> None:
        key = setting_key(typed_key)
        if key == "name":
            self._values[key] = _name(value)
        elif key == "boxes":
            self._values[key] = read_card(value, self._values.get(key, self._base.boxes))
        elif key in SETTINGS:
            self._values[key] = _typed(value) if isinstance(value, str) else value
            require_allowed(key, self._values[key])
        else:
            guess = closest(key, [*SETTING_KEYS, "name", "base"])
            lead = f"did you mean {guess}? The" if guess and guess != key else "the"
            raise MalformedError(
                f"{quoted(typed_key.strip())} is not a setting; "
                f"{lead} settings are {listed(SETTING_KEYS)}."
            )


def with_assignments(rules: Rules, assignments: Iterable[str]) -> Rules:
    """Rules with settings changed, each given as KEY=VALUE."""
    changes = RuleChanges(rules)
    for assignment in assignments:
        changes.assign(assignment)
    return changes.rules()


def _name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise MalformedError(f'name must be text, such as "Harbour", not {quoted(spelt(value))}.')
    return read_label(value)


def _typed(text: str) -> bool | int | str:
    word = text.strip().strip("\"'“”‘’").casefold()
    if re.fullmatch(r"-?\d{1,9}", word):
        return int(word)
    return _SWITCH_WORDS.get(word, word)


def _read_file(source: str | Path, reader: TextReader) -> Rules:
    name, data = source_name(source), read_bytes(source, reader)
    text = decode(data, name, reader.encoding).text
    try:
        return read_toml(text)
    except MalformedError as error:
        raise MalformedError(f"{name}: {error}") from None


def read_toml(text: str) -> Rules:
    values: dict[str, object] = {}
    for typed_key, value in _toml_table(text).items():
        if isinstance(value, dict | list) and setting_key(typed_key) != "boxes":
            value = type(value)()  # no other setting takes one, and it may be too deep to show
        if setting_key(typed_key) in values:
            raise MalformedError(f"{quoted(typed_key)} is given twice; keep one.")
        values[setting_key(typed_key)] = value
    try:
        rules = built_in(spelt(values.pop("base", "calls")))
    except MalformedError as error:
        raise MalformedError(f"base: {error}") from None
    changes = RuleChanges(rules)
    for key, value in values.items():
        if key in SETTINGS and isinstance(value, str) and not isinstance(_typed(value), str):
            raise MalformedError(
                f"{key} must be {SETTINGS[key].choices}, not the text {quoted(value)}."
            )
        changes.set(key, value)
    return changes.rules()


def _toml_table(text: str) -> dict[str, object]:
    import tomllib  # which few commands need

    lines = [_as_toml(line) if _says_something(line) else line for line in _within_limits(text)]
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        where = re.search(r"at line (\d+)", str(error))
        line = lines[int(where[1]) - 1] if where else "".join(filter(str.strip, lines[-2:]))
        allowed = _what_it_takes(setting_key(line.partition("=")[0]))
        raise MalformedError(
            f"{quoted(line.strip())} is not TOML: {visible(str(error))}. "
            f'Lines look like yacht = 50 or order = "seats".{allowed}'
        ) from None


def _what_it_takes(key: str) -> str:
    if key == "boxes":
        return ' That setting takes a list of boxes in quotes, as in ["ones", "twos", ...].'
    return f" That setting takes {SETTINGS[key].choices}." if key in SETTINGS else ""


def _says_something(line: str) -> bool:
    return line.lstrip(" \t")[:1] not in ("", "#")


def _within_limits(text: str) -> list[str]:
    lines, length = text.replace("\xa0", " ").split("\n"), 0
    for number, line in enumerate(lines, start=1):
        if not _says_something(line):
            continue
        length += len(line)
        if len(line) > LONGEST_LINE:
            raise MalformedError(f"line {number} is over the limit of {LONGEST_LINE:,} characters.")
        if length > MOST_TOML:
            raise MalformedError(
                f"by line {number} the settings are over the limit of {MOST_TOML:,} characters."
            )
    return lines


def _as_toml(line: str) -> str:
    """A line with what editors and habit do to TOML undone: TRUE and curly quotes."""
    if re.match(r"(?i)\s*(boxes\s*=\s*\[|[“‘])", line):
        line = re.sub("[“”‘’]", '"', line)
    line = re.sub(r'^([^=#]*=\s*)[“‘]([^"]*?)[”’](\s*(?:#.*)?)$', r'\1"\2"\3', line)
    return re.sub(
        r"(?i)^([^=#]*=\s*)(true|false)\b", lambda found: found[1] + found[2].lower(), line
    )


def write_toml(rules: Rules) -> str:
    named = rules.name != rules.base
    lines = [
        "# Yacht house rules. Start a game with them: yacht new Ann Bob --rules FILE.toml",
        "# Any line may be left out; the base then supplies it.",
        "",
        f"name = {json.dumps(rules.name, ensure_ascii=False)}" if named else '# name = "Our table"',
        f'base = "{rules.base}"',
        "",
        *(f"# {line}" for line in textwrap.wrap(f"{CARD_MEANING}: {card_choices()}.", 96)),
        f"boxes = {json.dumps(rules.boxes)}",
    ]
    for key, setting in SETTINGS.items():
        value = json.dumps(getattr(rules, key))
        lines += ["", f"# {setting.meaning}: {setting.choices}.", f"{key} = {value}"]
    return "\n".join(lines) + "\n"


_WRAPPING = " \t\"'“”‘’[]()"


def read_card(value: object, so_far: Keys) -> Keys:
    """The keys of a card, from a list in a rules file or from text."""
    items: list[object] = value if isinstance(value, list) else [value]
    named = [pair for item in items for pair in _signs_and_keys(_as_text(item))]
    signs = {sign for sign, _ in named}
    if not signs - {""}:
        keys = tuple(key for _, key in named)
    elif "" in signs:
        raise bad_card("takes either the whole card, or a + or - before every box")
    else:
        keys = _changed(so_far, named)
    require_card(keys)
    return keys


def _as_text(item: object) -> str:
    if isinstance(item, str):
        return item
    what = "a list or a table" if isinstance(item, list | dict) else quoted(spelt(item))
    raise bad_card(f"takes the names of boxes, and {what} is not one")


def _changed(keys: Keys, named: list[tuple[str, str]]) -> Keys:
    for sign, key in named:
        if sign == "+":
            keys = (*keys, key)
        elif key in keys:
            keys = tuple(other for other in keys if other != key)
        else:
            raise bad_card(f"cannot remove {key}, which is not on this card")
    return keys


def _signs_and_keys(text: str) -> Iterator[tuple[str, str]]:
    """Each box in the text, with any + or - before it. A box's name may be several words."""
    for piece in re.split(r"[,;]|\s(?=[-+])|(?=\+)", text):
        piece = piece.strip(_WRAPPING)
        sign = piece[0] if piece.startswith(("+", "-")) else ""
        name = piece.removeprefix(sign).strip()
        words = name.split()
        is_list = bool(words) and is_whole_spelling(words[0], EVERY_BOX)
        if is_list and not english_boxes_fitting(name, EVERY_BOX):
            yield from ((sign, _key(word)) for word in words)
        elif piece:
            yield sign, _key(name)


def _key(name: str) -> str:
    fits, _ = boxes_named(name, EVERY_BOX)
    if len(fits) == 1:
        return fits[0].key
    if fits:
        keys = listed((box.key for box in fits), "or")
        raise bad_card(f"cannot have {quoted(name)}, which could be {keys}")
    guess = closest_box(name, EVERY_BOX)
    meant = f", but may be {guess.key} mistyped" if guess else ""
    raise bad_card(f"cannot have {quoted(name)}, which is not a box{meant}")
