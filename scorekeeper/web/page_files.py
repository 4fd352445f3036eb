"""The page in each language, and its scripts and styles, as they are sent."""

import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import PurePath

import rcssmin
import rjsmin
from jinja2 import Environment, StrictUndefined, Template

from scorekeeper.languages import Language
from scorekeeper.languages.files import codes, load

PAGE_FILES = files("scorekeeper.web") / "page"
_KINDS = {
    ".css": ("text/css", rcssmin.cssmin),
    ".svg": ("image/svg+xml", str),
}
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (const|function|async function) (\w+)", re.MULTILINE)


@cache
def page_files() -> dict[str, tuple[str, str]]:
    """Each file's text, without its comments and spacing, and its media type, by its name."""
    found = {"main.js": (_joined_scripts(), "text/javascript")}
    for file in PAGE_FILES.iterdir():
        if kind := _KINDS.get(PurePath(file.name).suffix):
            media_type, minify = kind
            found[file.name] = minify(file.read_text("utf-8")), media_type
    return found


def _joined_scripts() -> str:
    """The page's modules as one script, each after those that it imports."""
    scripts = [file for file in PAGE_FILES.iterdir() if file.name.endswith(".js")]
    texts = dict(sorted((file.name, file.read_text("utf-8")) for file in scripts))
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in texts.items()})
    joined = "".join(_in_its_own_scope(texts[name]) for name in order.static_order())
    return str(rjsmin.jsmin(joined))  # which cannot read a template string within another


def _in_its_own_scope(module: str) -> str:
    """A module that leaves only its exports behind. No two modules may export the same name."""
    names = ", ".join(name for _, name in _EXPORT.findall(module))
    body = _EXPORT.sub(r"\1 \2", _IMPORT.sub("", module))
    return f"const {{ {names} }} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n"


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    lines = (PAGE_FILES / "page.html").read_text("utf-8").splitlines()
    return environment.from_string("".join(line.strip() for line in lines))


@cache
def page_in(language: Language) -> str:
    # The scripts get only the words that they name, so none may put a key together from parts.
    scripts, _ = page_files()["main.js"]
    named = set(re.findall(r"""(?:words\.|(?<!do:)")(\w+)""", scripts))
    for_scripts = {key: text for key, text in language.page.items() if key in named}
    return _template().render(
        words=language.page,
        for_scripts=for_scripts | {"voice": language.voice or language.code},
        language=language,
        languages=map(load, codes()),
    )
