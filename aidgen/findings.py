"""What aidgen has to say about its input, and the one error type that carries it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "note"]
Address = tuple[str, ...]

_LONGEST_GUESSED = 200
_MOST_COMPARED = 2000
# A terminal obeys these, and a message may quote them from a stranger's file.
_CONTROLS = {n: f"\\x{n:02x}" for n in (*range(9), *range(11, 32), *range(127, 160))}


@dataclass(frozen=True, slots=True)
class Place:
    """A file and a line in it, counted from 1; and where it is known, the span of the text."""

    file: Path | None = None
    line: int | None = None
    column: int | None = field(default=None, compare=False)  # from 1, in characters
    end: tuple[int, int] | None = field(default=None, compare=False)  # the line and column after it

    def below(self, lines: int) -> "Place":
        return self if self.line is None else Place(self.file, self.line + lines)

    def seen_from(self, folder: Path) -> str:
        """For a reader who does not know where the folder is kept."""
        if self.file is None or not self.file.is_relative_to(folder):
            return str(self)
        name = self.file.relative_to(folder).as_posix()
        return f"{name}:{self.line}" if self.line else name

    def __str__(self) -> str:
        if self.file is None:
            return ""
        name = short_path(self.file)
        return f"{name}:{self.line}" if self.line else name


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault or doubt: its place, its cause (`message`) and what to do about it (`mend`)."""

    severity: Severity
    code: str
    message: str
    place: Place = NOWHERE
    mend: str = ""
    at: Address = ()

    @property
    def file(self) -> Path | None:
        return self.place.file

    @property
    def line(self) -> int | None:
        return self.place.line

    def as_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "code": self.code,
            "file": short_path(self.file) if self.file else None,
            "line": self.line,
            "at": [str(part) for part in self.at],
            "message": self.message,
            "mend": self.mend,
        }

    def __str__(self) -> str:
        place = f"{self.place}: " if self.file else ""
        mend = f"\n  {self.mend}" if self.mend else ""
        return printable(f"{place}{self.severity}[{self.code}]: {self.message}{mend}")


class AidgenError(Exception):
    """The input has faults that the user can mend. `findings` holds all that the run found."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = findings

    @property
    def is_usage(self) -> bool:
        """Whether it is only the options that are wrong, and not the input."""
        return all(finding.code == "option" for finding in self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.findings))


def error(
    code: str, message: str, place: Place = NOWHERE, mend: str = "", at: Address = ()
) -> Finding:
    return Finding("error", code, message, place, mend, at)


def warning(
    code: str, message: str, place: Place = NOWHERE, mend: str = "", at: Address = ()
) -> Finding:
    return Finding("warning", code, message, place, mend, at)


def unforeseen(fault: Exception) -> Finding:
    """What a user is told of an exception that is no `AidgenError`."""
    if isinstance(fault, MemoryError):
        return error("stopped", "there is not enough memory.", mend="Try a smaller part at a time.")
    if isinstance(fault, OSError) and fault.strerror:
        name = f" ({fault.filename})" if fault.filename else ""
        mend = "See that the disk has room, and that the folder exists and may be used."
        return error("system", f"the system refused: {fault.strerror}{name}.", mend=mend)
    message = f"aidgen itself failed: {type(fault).__name__}: {str(fault)[:200].rstrip('.')}."
    mend = "No file was left half written. For a bug report, run it again with AIDGEN_TRACEBACK=1."
    return error("internal", message, mend=mend)


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """The findings by file and line, each once."""
    return tuple(sorted(dict.fromkeys(findings), key=lambda f: (str(f.file or ""), f.line or 0)))


def any_fatal(findings: Iterable[Finding], *, strict: bool = False) -> bool:
    """Whether one is an error or, under `strict`, a warning."""
    fatal = ("error", "warning") if strict else ("error",)
    return any(finding.severity in fatal for finding in findings)


def raise_errors(findings: Iterable[Finding], *, strict: bool = False) -> None:
    """Raise with all the findings if one is fatal."""
    found = in_order(findings)
    if any_fatal(found, strict=strict):
        raise AidgenError(*found)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    if len(word) > _LONGEST_GUESSED:
        return None
    folded = {choice.casefold(): choice for choice in islice(choices, _MOST_COMPARED)}
    matches = get_close_matches(word.casefold(), folded, n=1, cutoff=0.6)
    return folded[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """A mend for a name that is not among the choices: the nearest one, and the list."""
    names = list(dict.fromkeys(choices))
    if not names:
        return "There are none to choose from."
    guess = nearest(word, names)
    return (f'Did you mean "{guess}"? ' if guess else "") + f"Choose from: {first_of(names, 40)}."


def check_choice(noun: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        mend = suggest(name, choices)
        raise AidgenError(error("option", f'there is no {noun} "{name}".', mend=mend))


def first_of(names: Sequence[str], most: int) -> str:
    """With commas between, and … for those that are left out."""
    return ", ".join(names[:most]) + ", …" * (len(names) > most)


def quote(text: str, most: int = 60) -> str:
    """In quotes and on one line, cut short if it is long."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= most else f'"{line[: most - 3].rstrip()}…"'


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def counted(number: int, noun: str) -> str:
    """`1 error` or `2 errors`."""
    return f"{number} {noun}{'s' * (number != 1)}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves a code such as DR as it is."""
    return text[:1].upper() + text[1:]


def short_path(path: Path) -> str:
    """The path as the user would type it from the current folder."""
    try:
        return str(path.absolute().relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
