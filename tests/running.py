"""Running the `yacht` command, in this process or as a real one."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from scorekeeper.cli.app import run
from scorekeeper.cli.registry import COMMANDS, Topic

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SHELL_COMMANDS = {name: each for name, each in COMMANDS.items() if each.topic is not Topic.PROMPT}
COMMAND = [sys.executable, "-m", "scorekeeper"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a call that only POSIX has")
windows_only = pytest.mark.skipif(os.name != "nt", reason="it needs a call that only Windows has")


def without_times(save):
    """A save's bytes without the time of each entry, or the checksum that depends on those."""
    return re.sub(rb'"(at|check)":\d+', b"", save)


def with_repeats(usual, every):
    """Cases for `parametrize`: the usual ones always run, and the rest only in a long trial."""
    rest = [case if isinstance(case, tuple) else (case,) for case in every if case not in usual]
    return [*usual, *(pytest.param(*case, marks=pytest.mark.long_trial) for case in rest)]


def flags_of(name):
    return [flag.opts[0] for flag in COMMANDS[name].flags]


def unframed(text):
    return re.sub("╭─*╮|╰─*╯|│", " ", text)


def card_row(lines, label):
    """The cells beside that label on a ruled card, without the dice that a wide one adds."""
    pattern = rf"(?:^|[│|] ){label}(?:  [^│┃|]*| ?)((?:[│┃|][^│┃|]{{6,}}(?=[│┃|]))+)"
    for line in lines:
        if found := re.search(pattern, line):
            cells = re.split("[│┃|]", found[1])[1:]
            return [re.sub(r"(?<=\S) +\d{5}$", "", cell.strip()) for cell in cells]
    raise AssertionError("\n".join([f"no row for {label} in:", *lines]))


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output without its line breaks, padding and frames."""
        return " ".join(unframed(self.out).split())


def _arguments(arguments):
    """One string is split at its spaces; several are taken as they are."""
    return arguments[0].split() if len(arguments) == 1 else [str(each) for each in arguments]


class Yacht:
    def __init__(self, home):
        self.home = home

    def attempt(self, *arguments, stdin=b"", columns=80):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        streams = [
            io.TextIOWrapper(io.BytesIO(each), "utf-8", newline="\n") for each in (data, b"", b"")
        ]
        with pytest.MonkeyPatch.context() as patch:
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            patch.setenv("YACHT_HOME", str(self.home))
            patch.setenv("COLUMNS", str(columns))
            code = run(_arguments(arguments))
        for stream in streams[1:]:
            stream.flush()
        return Result(code, *(stream.buffer.getvalue().decode() for stream in streams[1:]))

    def __call__(self, *arguments, **options):
        result = self.attempt(*arguments, **options)
        assert result.code == 0, result.err
        return result

    def refuses(self, *arguments, **options):
        """The complaint, having checked that it is exit 1 and that no game changed."""
        before = self.saves()
        result = self.attempt(*arguments, **options)
        assert (result.code, result.out) == (1, "")
        assert self.saves() == before
        return result.err

    def json(self, *arguments):
        return json.loads(self(*_arguments(arguments or ["standings"]), "--json").out)

    def player(self, name):
        return next(each for each in self.json()["players"] if each["name"] == name)

    def enter(self, *lines):
        self("play", stdin="\n".join(lines))

    def saves_without_times(self):
        """The saves, as they can be compared with those that another run has made."""
        return {name: without_times(save) for name, save in self.saves().items()}

    def saves(self):
        return {path.name: path.read_bytes() for path in self.home.glob("games/*.json")}

    def start(self, *arguments, env=(), **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        options.setdefault("stdin", subprocess.DEVNULL)
        environment = {**os.environ, "YACHT_HOME": str(self.home), **dict(env)}
        return subprocess.Popen([*COMMAND, *_arguments(arguments)], env=environment, **options)

    def process(self, *arguments, encoding="utf-8", **options):
        return finish(self.start(*arguments, **options), encoding)


def finish(process, encoding="utf-8"):
    printed = process.communicate(timeout=120)
    out, err = ((each or b"").decode(encoding).replace(os.linesep, "\n") for each in printed)
    assert "Traceback" not in err, err
    return Result(process.returncode, out, err)
