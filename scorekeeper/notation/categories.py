"""Boxes as people type them."""

import unicodedata

from scorekeeper.engine.categories import CATEGORIES, Category
from scorekeeper.errors import AmbiguousError, MalformedError
from scorekeeper.phrases import closest, listed, quoted

SHORT_FORMS = {
    Category.ONES: ("1s", "aces"),
    Category.TWOS: ("2s", "deuces"),
    Category.THREES: ("3s",),
    Category.FOURS: ("4s",),
    Category.FIVES: ("5s",),
    Category.SIXES: ("6s",),
    Category.FULL_HOUSE: ("fh", "house"),
    Category.FOUR_OF_A_KIND: ("4k", "4oak", "4 of a kind"),
    Category.LITTLE_STRAIGHT: (
        *("ss", "small", "short", "low"),
        *("small straight", "short straight", "low straight"),
    ),
    Category.BIG_STRAIGHT: (
        *("bs", "large", "long", "high"),
        *("large straight", "long straight", "high straight"),
    ),
    Category.CHOICE: ("ch", "chance"),
    Category.YACHT: ("5k", "5oak", "5 of a kind", "five of a kind", "yahtzee"),
}
_STRAIGHTS = [Category.LITTLE_STRAIGHT, Category.BIG_STRAIGHT]
_BETWEEN_WORDS = str.maketrans("", "", " -_'’‐‑–—")


def _squash(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().translate(_BETWEEN_WORDS)


_NAMES = {_squash(category): category for category in CATEGORIES}
_EXACT = {
    **{_squash(form): [category] for category, forms in SHORT_FORMS.items() for form in forms},
    **{name: [category] for name, category in _NAMES.items()},
    "ls": _STRAIGHTS,  # little to some tables, large to others
    "straight": _STRAIGHTS,
}


def categories_fitting(text: str) -> list[Category]:
    key = _squash(text)
    if key in _EXACT:
        return _EXACT[key]
    return [category for name, category in _NAMES.items() if key and name.startswith(key)]


def closest_category(text: str) -> Category | None:
    guess = closest(_squash(text), (form for form, fits in _EXACT.items() if len(fits) == 1))
    return _EXACT[guess][0] if guess else None


def read_category(text: str) -> Category:
    fits = categories_fitting(text)
    if len(fits) == 1:
        return fits[0]
    if fits:
        options = listed((f"{box.label} ({SHORT_FORMS[box][0]})" for box in fits), "or")
        raise AmbiguousError(f"{quoted(text)} could be {options}; say which.")
    if text.strip().isdecimal():
        raise MalformedError(f"Bare digits are dice, so {quoted(text)} is not a box; Fours is 4s.")
    guess = closest_category(text)
    if guess:
        raise MalformedError(f"{quoted(text)} is not a box; did you mean {guess.label}?")
    boxes = listed((box.label for box in CATEGORIES), "or")
    raise MalformedError(f"{quoted(text)} is not a box; choose {boxes}.")
