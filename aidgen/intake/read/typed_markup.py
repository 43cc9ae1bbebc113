"""The markup of forums, wikis, mail and LaTeX, as the Markdown and HTML that the readers know.

Every line keeps its number.
"""

import html
import re
from itertools import groupby

from aidgen.intake.markup import STRUCK

_TAG = re.compile(
    r"\[(/?)(b|i|u|s|c|code|pre|tt|quote|q|size|colou?r|bgcolor|font|url|center|left|right|list"
    r"|spoiler|table|thead|tbody|tr|td|th|sup)([= ][^\[\]\n]{0,200})?]",
    re.I,
)
_STRUCTURE = ("table", "thead", "tbody", "tr", "td", "th", "sup", "s")
_CODE = ("c", "code", "pre", "tt")
_ATTRIBUTES = re.compile(r"""(?: *[\w-]+ ?= ?(?:"[^"|]*"|'[^'|]*'|[\w#%]+))+ *\|(?!\|)""")
_GROUP = r"\{(?:[^{}\n]|\{[^{}\n]*\})*\}"
_BEGIN = re.compile(rf"\\begin\{{(?:tabular[x*]?|longtable)\}}(?:\[\w\])?(?:{_GROUP})+")
_UNPRINTED = re.compile(
    rf"\\begin\{{minipage\}}(?:\[\w\])?{_GROUP}|\\renewcommand(?:{_GROUP})+"
    rf"|\\(?:end|index|label|cline|cmidrule(?:\(\w+\))?|[vh]space\*?|(?:row|cell)color){_GROUP}"
    r"|\\(?:(?:top|mid|bottom)rule|hline|centering|strut|raggedright|endhead|newpage)\b"
)
_STYLED = re.compile(r"\\(?:text(?:bf|it|sc|tt)|emph)\{([^{}]*)\}")


def as_markdown(text: str) -> str:
    return _latex(_wiki(_bbcode(_unquoted(text))))


def _unquoted(text: str) -> str:
    """A quoted mail has `>` before each line, where a table has it before a number or two."""
    lines: list[str] = []
    for quoted, group in groupby(text.split("\n"), lambda line: line.startswith(">")):
        run = list(group)
        if quoted and len(run) > 2 and not all(re.match(r">[ =]*\d", line) for line in run):
            depth = min(len(re.findall(">", re.split(r"[^> ]", line)[0])) for line in run)
            run = [re.sub(rf"^(?:> ?){{{depth}}}", "", line) for line in run]
        lines += run
    return "\n".join(lines)


def _bbcode(text: str) -> str:
    # A tag that is never closed is text, such as a footnote's [b].
    closed = {match[2].lower() for match in _TAG.finditer(text) if match[1]}
    tables = 0
    code = False

    def converted(match: re.Match[str]) -> str:
        nonlocal tables, code
        name, closes = match[2].lower(), bool(match[1])
        if name not in closed:
            return match[0]
        tables += (name == "table") * (-1 if closes else 1)
        code = not closes if name in _CODE else code
        if name in _STRUCTURE and (tables > 0 or name == "table"):
            return f"<{match[1]}{name}{(match[3] or '').lstrip('=')}>"
        if name == "list" and tables > 0:
            return f"<{match[1]}ul>"
        if name == "s":
            return ")" if closes else f"{STRUCK} "
        return "**" if name == "b" and tables < 1 and not code else ""

    if "table" in closed:
        text = re.sub(r"(?i)(?<=\[t[dh]])[^\[\n]+", lambda cell: html.escape(cell[0]), text)
    text = _TAG.sub(converted, text)
    if "list" not in closed:
        return text
    text = re.sub(r"<ul>[^<]*", lambda entries: entries[0].replace("[*]", "<li>"), text)
    return text.replace("[*]", "- ")


def _wiki(text: str) -> str:
    if not re.search(r"(?m)^\{\|", text):
        return text
    lines, inside = [], False
    for line in text.split("\n"):
        line = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)]]|'{2,5}", r"\1", line)
        if heading := re.fullmatch(r"(={1,6})([^=]+)\1\s*", line):
            line = f"{'#' * len(heading[1])} {heading[2].strip()}"
        elif line.startswith(("{|", "|}")):
            inside = line[0] == "{"
            line = "<table>" if inside else "</table>"
        elif inside and line.startswith("|-"):
            line = "<tr>"
        elif inside and line.startswith("|+"):
            line = f"<caption>{line[2:]}</caption>"
        elif inside and line.startswith(("|", "!")):
            tag, parting = ("td", r"\|\|") if line[0] == "|" else ("th", r"!!|\|\|")
            line = "".join(_wiki_cell(tag, cell) for cell in re.split(parting, line[1:]))
        lines.append(line)
    return "\n".join(lines)


def _wiki_cell(tag: str, cell: str) -> str:
    attributes = _ATTRIBUTES.match(cell)
    if attributes:
        return f"<{tag} {attributes[0][:-1]}>{cell[attributes.end() :]}"
    return f"<{tag}>{cell}"


def _latex(text: str) -> str:
    if "\\" not in text:
        return text
    prose, *tables = _BEGIN.split(text)
    pieces = [_latex_prose(prose)]
    for table in tables:
        body, *after = re.split(r"\\end\{(?:tabular[x*]?|longtable)\}", table, maxsplit=1)
        rows = (_unprinted(row) for row in re.split(r"\\\\(?:\[[^]\n]*\])?", body))
        pieces += "<table>", *map(_latex_row, rows), "</table>", *map(_latex_prose, after)
    return "".join(pieces)


def _unprinted(text: str) -> str:
    return _UNPRINTED.sub(lambda match: "\n" * match[0].count("\n"), text)


def _latex_prose(text: str) -> str:
    return _STYLED.sub(r"*\1*", re.sub(r"\\textbf\{([^{}]*)\}", r"**\1**", _unprinted(text)))


def _latex_row(row: str) -> str:
    cells = row.lstrip()
    tags = "".join(map(_latex_cell, re.split(r"(?<!\\)&", cells)))
    return row.removesuffix(cells) + f"<tr>{tags}" if cells else row


def _latex_cell(source: str) -> str:
    wide = re.search(rf"\\multicolumn\{{(\d+)\}}{_GROUP}", source)
    text = re.sub(rf"\\multi(?:column|row)\{{\d+\}}{_GROUP}", "", _STYLED.sub(r"\1", source))
    for command, sign in (("leq?", "≤"), ("geq?", "≥"), ("times", "×"), ("dag(?:ger)?", "†")):
        text = re.sub(rf"\\{command}\b", sign, text)
    text = re.sub(r"(?<!\\)[{}$]", "", text).replace("---", "—").replace("--", "–")
    text = re.sub(r"\\([&%#_${}])", r"\1", text.replace("~", " "))
    return f"<td colspan={wide[1] if wide else 1}>{html.escape(text)}"
