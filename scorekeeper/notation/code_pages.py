"""The one code page that a file may be in if it is not Unicode, and the signs of a wrong one."""

import locale
import os
import re
import sys
import unicodedata

from scorekeeper import languages

_WESTERN = "cp1252"
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5hkscs": "zh_hant zh_hk zh_mo zh_tw",
}
_CODE_PAGES = {code: page for page, codes in _LANGUAGES.items() for code in codes.split()}
_ON_WINDOWS = {"cp936": "gb18030", "cp950": "big5hkscs"}  # which hold those, and chardet knows
_LETTERS_OF_NO_NAME = re.compile("[ƒˆˇµ\uff61-\uff9f]|(?<![A-Z])[ªº]")
_HAN, _HANGUL = "[\u3400-\u9fff]", "[\uac00-\ud7a3]"
_EVERYDAY = {"gb18030": "gb2312", "cp949": "iso2022_kr"}
"""The smaller sets that hold the characters in everyday use."""
_MIXED_SCRIPTS = re.compile("[a-z][\u0370-\u06ff\u3400-\ud7a3]|[\u0370-\u06ff\u3400-\ud7a3][a-z]")


def code_page() -> str:
    """That of --language, or else that of the system's language, or else the western one."""
    code = languages.chosen_code()
    if not code and sys.platform == "win32":
        page = _ON_WINDOWS.get(locale.getencoding(), locale.getencoding())
        return page if page in _LANGUAGES else _WESTERN
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = code or next(filter(None, settings), "")
    parts = re.split("[-_.@]", code.casefold())
    return _CODE_PAGES.get("_".join(parts[:2])) or _CODE_PAGES.get(parts[0], _WESTERN)


def in_words(page: str) -> str:
    """A code page as --encoding takes it, after the name that Windows gives it."""
    return f"Windows-{page[2:]} ({page})" if page.startswith("cp") else page


def looks_misread(name: str, page: str) -> bool:
    """Whether a name has symbols, accents alone, mixed scripts or only rare characters."""
    beyond_ascii = [char for char in name if not char.isascii() and char not in "’·・"]
    if any(unicodedata.category(char)[0] not in "LM" for char in beyond_ascii):
        return True
    if _LETTERS_OF_NO_NAME.search(name) or _MIXED_SCRIPTS.search(name):
        return True
    if re.search(_HANGUL, name) and re.search(_HAN, name):
        return True
    is_far_eastern = re.fullmatch(f"({_HAN}|{_HANGUL}){{2,}}", name)
    if is_far_eastern and not name.encode(_EVERYDAY.get(page, page), "ignore"):
        return True
    return any(map(_is_odd_word, re.split(r"[ .-]", name)))


def was_misread_before(name: str) -> bool:
    """Whether a program has taken the name's UTF-8 for Windows-1252, which makes Zoë ZoÃ«."""
    return re.search("[ÂÃ][\x80-\xbf]", name) is not None


def _is_odd_word(word: str) -> bool:
    """Whether its accented letters stand alone, or one is a capital after a small letter."""
    accented = [not it.isascii() and unicodedata.name(it, "").startswith("LATIN") for it in word]
    if any(accented) and len(word) > 1 and not re.search("[A-Za-z]", word):
        return True
    return any(
        accented[at] and word[at].isupper() and word[at - 1].islower() for at in range(1, len(word))
    )
