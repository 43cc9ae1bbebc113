"""YAML's syntax errors in a player's words, with a trial mend so that reading can go on."""

import json
import re
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

import yaml

from aidgen.findings import AidgenError, Finding, Place, error
from aidgen.pack.size import MAX_DEPTH, MAX_VALUES, too_deep, too_much

MAX_FAULTS = 20
# Each trial mend reads the file again, so a long file gets its first fault alone.
_LONGEST_MENDED = 100_000
_LONGEST_LINE = 2000

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_KEY_GAP = re.compile(r"(?m)^ *+(?:- ++)?[a-z_]++:\xa0++")
_GRID = re.compile(r"( *+(?:- ++)?)(grid: ++\|)([-+]?(?: ++#.*| *+))", re.IGNORECASE)
_ENTRY = re.compile(r"""( *(?:- +)*)((?:"[^"]*"|'[^']*'|[^\s"'][^:]*?): +)?(.*)""")
_COLOUR = re.compile(r"(?<=: )#[0-9A-Fa-f]{6}(?= *[,}])")

Mended = tuple[str, str, str]  # the mended line, the cause and the mend


def compose(text: str, path: Path, findings: list[Finding]) -> tuple[yaml.Node | None, str]:
    """The file's nodes, and the text that they were read from."""
    lines = _tidied(text, path, findings).split("\n")
    _allow_empty_corners(lines)
    for _ in range(MAX_FAULTS):
        text = "\n".join(lines)
        try:
            return _nodes(text, path), text
        except yaml.MarkedYAMLError as fault:
            if "nesting depth" in (fault.problem or ""):  # a recent libyaml's own limit
                raise too_deep(Place(path, _line_of(fault) + 1)) from None
            findings.append(_mend(lines, fault, path, trials=len(text) <= _LONGEST_MENDED))
    message = f"reading stopped after {MAX_FAULTS} faults."
    raise AidgenError(error("yaml", message, Place(path), "Mend those, and try again."))


def _tidied(text: str, path: Path, findings: list[Finding]) -> str:
    """The text less what pasting from a web page, a chat or a PDF leaves in it."""
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]+(?:-\xa0+)?", lambda m: m[0].replace("\xa0", " "), text)
        text = re.sub(r"(?m)(?<=^-)\xa0", " ", text)
        text = _KEY_GAP.sub(lambda m: m[0].replace("\xa0", " "), text)
    if "```" in text:
        text = re.sub(r"(?mi)^```(?:ya?ml)? *$", "", text)
    if CONTROL.search(text):
        lines = enumerate(text.split("\n"), 1)
        found = ((match[0], n) for n, line in lines if (match := CONTROL.search(line)))
        findings += (control_fault(sign, Place(path, n)) for sign, n in islice(found, MAX_FAULTS))
        return CONTROL.sub("", text)
    return text


def _allow_empty_corners(lines: list[str]) -> None:
    """YAML takes a block's margin from its first line, which an empty first cell pushes in."""
    for index, line in enumerate(lines):
        key = _GRID.fullmatch(line)
        rows = _rows_within(lines, index + 1, len(key[1])) if key else []
        if key and rows and rows[0][1] in "|\t":
            margin = min(width for width, first in rows if first != "#") - len(key[1])
            lines[index] = f"{key[1]}{key[2]}{margin if margin < 10 else ''}{key[3]}"


def _rows_within(lines: list[str], start: int, margin: int) -> list[tuple[int, str]]:
    """The indent and the first character of each line, for as long as they stand further in."""
    filled = (lines[n] for n in range(start, len(lines)) if lines[n].strip())
    rows = ((len(row) - len(row.lstrip(" ")), row.lstrip(" ")[0]) for row in filled)
    return list(takewhile(lambda row: row[0] > margin, rows))


def control_fault(character: str, place: Place) -> Finding:
    message = f"this line holds the invisible control character U+{ord(character):04X}."
    return error("yaml", message, place, "Delete it, or retype the line.")


def _nodes(text: str, path: Path) -> yaml.Node | None:
    depth = values = 0
    # The C composer recurses, so the depth is checked on the events before it is called.
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
            continue
        depth += isinstance(event, yaml.CollectionStartEvent)
        values += 1
        if depth > MAX_DEPTH:
            raise too_deep(Place(path, event.start_mark.line + 1 if event.start_mark else None))
        if values > MAX_VALUES:
            raise too_much("values", Place(path))
    node: yaml.Node | None = yaml.compose(text, LOADER)
    return node


def _first_fault(text: str, path: Path) -> yaml.MarkedYAMLError | None:
    try:
        _nodes(text, path)
    except yaml.MarkedYAMLError as fault:
        return fault
    return None


def _line_of(fault: yaml.MarkedYAMLError) -> int:
    return fault.problem_mark.line if fault.problem_mark else 0


def _mend(lines: list[str], fault: yaml.MarkedYAMLError, path: Path, *, trials: bool) -> Finding:
    """Change the faulty line in place to one that reads further, and say what was wrong."""
    at = min(_line_of(fault), len(lines) - 1)
    opened = min(fault.context_mark.line, at) if fault.context_mark else at
    unclosed = re.search(r"quoted|flow|simple key", fault.context or "")
    # A colour that is taken for a comment hides its line's closing brace, and faults a later line.
    coloured = [n for n in range(max(at - 2, 0), at) if _COLOUR.search(lines[n])]
    for index in dict.fromkeys((*coloured, opened, at) if unclosed else (at,)):
        best = None
        for mended, cause, mend in _trials(lines, index) if trials else ():
            left = _first_fault("\n".join([*lines[:index], mended, *lines[index + 1 :]]), path)
            reach = len(lines) if left is None else _line_of(left)
            if reach > (best[0] if best else at):
                best = reach, mended, error("yaml", cause, Place(path, index + 1), mend)
        if best:
            _, lines[index], finding = best
            return finding
    if unclosed:
        mend = "Close the quote or bracket that opens here, or put a colon after the key."
    elif "document" in (fault.problem or ""):
        mend = "Take out the line of three dashes."
    else:
        mend = "Line it up with its neighbours, using spaces. If text has a : or a #, quote it."
    place = Place(path, (opened if unclosed else at) + 1)
    raise AidgenError(error("yaml", f"this is not valid YAML: {fault.problem}.", place, mend))


def _trials(lines: list[str], index: int) -> Iterator[Mended]:
    line = lines[index]
    body = line.lstrip(" \t")
    indent = line[: len(line) - len(body)]
    if "\t" in indent:
        near = [*lines[max(index - 1, 0) : index], *lines[index + 1 : index + 2]]
        widths = [len(other) - len(other.lstrip(" -")) for other in near]
        for width in dict.fromkeys([*widths, *range(0, 17, 2)]):
            yield " " * width + body, "this line is indented with a tab.", "Indent with spaces."
        return
    entry = len(line) <= _LONGEST_LINE and _ENTRY.fullmatch(line.rstrip())
    if not entry:
        return
    dashes, key, value = entry[1], entry[2] or "", entry[3]
    if key and not key[0].isalnum() and key[0] not in "\"'{[":
        bare = key.rstrip()[:-1]
        yield f"{dashes}{_quoted(bare)}: {value}", *_quote_it(bare)
    if value[:1] in ("[", "{") or key[:1] in ("[", "{"):
        if colours := _COLOUR.findall(line):
            yield _COLOUR.sub(r'"\g<0>"', line), *_quote_it(colours[0])
        if sign := re.search(r"(?<=[\[{,:] )[*?-](?= *[,\]}])|(?<=[\[{,])[*?-](?= *[,\]}])", line):
            yield line[: sign.start()] + _quoted(sign[0]) + line[sign.end() :], *_quote_it(sign[0])
        if line.count("[") + line.count("{") > line.count("]") + line.count("}") or key[:1] in "[{":
            return
    if value and (key or dashes.strip()) and (value[0] not in "\"'" or value.count(value[0]) > 1):
        yield dashes + key + _quoted(value), *_quote_it(value)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _quote_it(text: str) -> tuple[str, str]:
    return (
        f"YAML cannot read {text} as plain text.",
        f"To keep it as typed, quote it: {_quoted(text)}",
    )
