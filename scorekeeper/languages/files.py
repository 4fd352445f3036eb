"""Finding and reading the languages' files. None is read until it is asked for."""

import re
from functools import cache
from pathlib import Path

from scorekeeper.errors import MalformedError
from scorekeeper.languages import ENGLISH, Language
from scorekeeper.phrases import listed, quoted

FOLDER = Path(__file__).parent


@cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def load(code: str) -> Language:
    import tomllib  # which few commands need

    parts = tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8-sig"))
    return Language(code, ands=parts.pop("and", []), **parts)


@cache
def foreign_languages() -> tuple[Language, ...]:
    """Every language but English."""
    return tuple(load(code) for code in codes() if code != ENGLISH)


def language_of(tag: str) -> Language | None:
    """The language of a code such as de, pt-BR or nb_NO.UTF-8, if there is a file for it.

    The longest start of the code wins, so that zh-TW is not taken for zh.
    """
    parts = re.split("[-_.]", tag.strip().lower())
    if parts[0] in codes() and not any(code.startswith(f"{parts[0]}-") for code in codes()):
        return load(parts[0])  # without reading the other files
    starts = ["-".join(parts[:count]) for count in (2, 1)]
    found = (it for start in starts for it in foreign_languages() if start in it.browser_codes)
    return next(found, None)


def read_language(text: str) -> Language:
    if language := language_of(text):
        return language
    choices = listed((f"{code} ({load(code).name})" for code in codes()), "or")
    raise MalformedError(f"{quoted(text)} is not the code of a language here; choose {choices}.")
