"""The page in each language, and its scripts and styles, as they are sent."""

import re
from functools import cache
from importlib.resources import files
from pathlib import PurePath

import rcssmin
import rjsmin
from jinja2 import Environment, StrictUndefined, Template

from scorekeeper.languages import Language
from scorekeeper.languages.files import codes, load

PAGE_FILES = files("scorekeeper.web") / "page"
_KINDS = {
    ".js": ("text/javascript", rjsmin.jsmin),  # which cannot read a template string within another
    ".css": ("text/css", rcssmin.cssmin),
    ".svg": ("image/svg+xml", str),
}


@cache
def page_files() -> dict[str, tuple[str, str]]:
    """Each file's text, without its comments and spacing, and its media type, by its name."""
    found = {}
    for file in PAGE_FILES.iterdir():
        if kind := _KINDS.get(PurePath(file.name).suffix):
            media_type, minify = kind
            found[file.name] = minify(file.read_text("utf-8")), media_type
    return found


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    lines = (PAGE_FILES / "page.html").read_text("utf-8").splitlines()
    return environment.from_string("".join(line.strip() for line in lines))


@cache
def page_in(language: Language) -> str:
    # The scripts get only the words that they name, so none may put a key together from parts.
    scripts = " ".join(text for name, (text, _) in page_files().items() if name.endswith(".js"))
    named = set(re.findall(r"""(?:words\.|(?<!do:)")(\w+)""", scripts))
    for_scripts = {key: text for key, text in language.page.items() if key in named}
    return _template().render(
        words=language.page,
        for_scripts=for_scripts | {"voice": language.voice or language.code},
        language=language,
        languages=map(load, codes()),
    )
