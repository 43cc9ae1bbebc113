"""What a page leaves in a text: running headers and footers, and page numbers.

A repeated line may as well be a heading or a table's cell, so it goes only on evidence that a page
ended there: a form feed, a page number, a sentence that it cuts in two, or an even rhythm.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from aidgen.cleaning.draft import Edit
from aidgen.cleaning.words import lines_of

_PAGE = r"(?:page|p[aá]g(?:ina)?|seite|strona)\.? ?\d{1,4}(?: ?(?:of|de|di|von|sur|/) ?\d{1,4})?"
_PAGE_LINE = re.compile(rf"(?i)[-–—\[ ]*{_PAGE}[-–—\] ]*|[-–—] \d{{1,4}} [-–—]")
_PAGE_MARK = re.compile(
    rf"(?i)^{_PAGE}\W|(?<!see)(?<!on)(?<!to)\W{_PAGE}$|©|\(c\) \d{{4}}|copyright|rights reserved"
)
_NUMBER_AT_AN_END = re.compile(r"^\d{1,4}\W+(?=\w)|(?<=[\w).])\W+\d{1,4}$")
# The fewest characters on a page and on a full one, and the most in a header.
_LEAST_PAGE, _FULL_PAGE, _LONGEST = 60, 1200, 110
_REACH = 3


@dataclass
class _Line:
    index: int
    start: int
    end: int
    text: str
    new_page: bool
    apart: bool


Group = list[_Line]


def page_furniture(text: str) -> Iterator[Edit]:
    pages = _Pages(_filled_lines(text))
    for line in pages.lines:
        if line.index in pages.gone:
            blank = line.apart and text[line.end : line.end + 2] == "\n\n"
            yield Edit(line.start, min(line.end + 1 + blank, len(text)), "", "header")
        elif reason := pages.suspicion(line):
            yield Edit(line.start, line.end, "", "header", reason)


class _Pages:
    def __init__(self, lines: Group) -> None:
        self.lines = lines
        groups = defaultdict(list)
        for line in lines:
            if len(line.text) <= _LONGEST and not line.text.isdecimal():
                # Facing pages carry their number on opposite sides.
                is_numbered = line.text[:1].isdecimal() or line.text[-1:].isdecimal()
                bare = _NUMBER_AT_AN_END.sub("", line.text) if is_numbered else line.text
                groups[re.sub(r"\d+", "#", bare.casefold())].append(line)
        repeated = list(filter(_recurs, map(_spread, groups.values())))
        numbers = _numberings(lines)
        self.gone = {line.index for line in lines if _PAGE_LINE.fullmatch(line.text)}
        self.numbered = {line.index for chain in numbers if len(chain) > 2 for line in chain}
        self.suspects = self.gone | {line.index for group in repeated for line in group}
        self.gone |= {
            line.index for line in lines if self._is_inset(line) and _PAGE_MARK.search(line.text)
        }
        # A second round, since one header that is found is evidence for the footer beside it.
        for _ in range(2):
            for chain in filter(self._numbers_pages, numbers):
                self.gone |= {line.index for line in chain}
            for group in filter(self._runs, repeated):
                # With no number beside it, the line may be a title or a chapter's heading.
                numbered = _counts_up(group)
                self.gone |= {
                    line.index
                    for line in group
                    if (re.search(r"\d", line.text) if numbered else line.index)
                }
        self.rhythmic = {ln.index for group in repeated if _is_even(group) for ln in group[1:]}

    def suspicion(self, line: _Line) -> str:
        if line.apart and line.index in self.rhythmic:
            return "perhaps a running header"
        if self._is_inset(line):
            if line.text.isdecimal():
                return "perhaps the number of a page"
            if line.text.isupper() or line.text.istitle() or line.text[-1].isdigit():
                return "it cuts a sentence in two, as a running header would"
        return ""

    def _runs(self, group: Group) -> bool:
        first, others = group[0], [line for line in group if line.index]
        if all(_PAGE_MARK.search(line.text) for line in group):
            return True
        breaks, cuts = sum(map(self._at_break, others)), sum(map(self._cuts, others))
        if re.search(r"[a-z][.!?]$", first.text):
            return len(group) > 2 and breaks == len(others) and cuts > 0
        if cuts and (first.apart or _counts_up(group) or first.text.isupper() or cuts > 1):
            return 4 * cuts + 2 * breaks >= len(others) or _is_even(group)
        worded = len(re.findall(r"[^\W\d_]{2,}", first.text))
        if len(group) > 2 and all(line.apart for line in group):
            titled = first.index == 0 and worded > 2 - first.text.isupper()
            beside = [{line.index - 1, line.index + 1} & self.numbered for line in others]
            if titled or (worded > 1 and (all(beside) or (_counts_up(group) and _is_even(group)))):
                return True
        return breaks >= 0.75 * len(others) and (breaks > 1 or first.index == 0)

    def _numbers_pages(self, chain: Group) -> bool:
        breaks = sum(map(self._at_break, chain))
        cuts = sum(line.apart and self._cuts(line) for line in chain)
        far = all(b.start - a.end > 5 * _LEAST_PAGE for a, b in pairwise(chain))
        # One lone number in a sentence may belong to it: "within / 2 / hexes".
        return 2 * breaks >= len(chain) or cuts > 1 or (far and cuts > 0) or _is_even(chain)

    def _at_break(self, line: _Line) -> bool:
        following = self.lines[line.index + 1 : line.index + 2]
        fed = line.new_page or any(after.new_page for after in following)
        return fed or line.index - 1 in self.gone or line.index + 1 in self.gone

    def _cuts(self, line: _Line) -> bool:
        """Whether the line stands in the middle of a sentence."""
        before = self._prose(self.lines[max(line.index - _REACH, 0) : line.index][::-1])
        after = self._prose(self.lines[line.index + 1 : line.index + 1 + _REACH])
        unfinished = before.count(" ") > 3 and re.search(r"[^\W\d_][,-]?$", before[-3:])
        goes_on = re.match(r"[^\W\d_]{2}|a ", after) and after[0].islower()
        return bool(unfinished and goes_on and not line.text[:1].islower())

    def _is_inset(self, line: _Line) -> bool:
        following = self.lines[line.index + 1 : line.index + 2]
        alone = line.apart and all(after.apart or after.new_page for after in following)
        return alone and len(line.text) <= _LONGEST and self._cuts(line)

    def _prose(self, near: Group) -> str:
        texts = (line.text for line in near if line.index not in self.suspects)
        return next((text for text in texts if not text.isdecimal()), "")


def _filled_lines(text: str) -> Group:
    lines: Group = []
    new_page, apart = False, True
    for start, line in lines_of(text):
        new_page |= "\f" in line
        if words := " ".join(line.split()):
            lines.append(_Line(len(lines), start, start + len(line), words, new_page, apart))
            new_page = False
        apart = not words
    if lines and new_page:
        lines.append(_Line(len(lines), len(text), len(text), "", True, False))
    return lines


def _spread(group: Group) -> Group:
    """The lines that are a page apart, if most are: a title may repeat the header just above it."""
    kept = group[:1] + [
        b for a, b in pairwise(group) if b.start - a.end >= _LEAST_PAGE or b.new_page
    ]
    return kept if len(group) - len(kept) <= len(group) / 4 else group[:1]


def _recurs(group: Group) -> bool:
    text = group[0].text
    if len(group) < 2 or len(re.findall(r"[^\W\d_]", text)) < 4:
        return False
    if not _PAGE_MARK.search(text) and not text.startswith(("www.", "http")):
        listed = re.match(r"[#*•|+-]|\d+[-–]\d", text) or text.endswith((":", ","))
        if listed or text[0].islower() or (len(text) > 60 and not group[0].apart):
            return False
    return len({line.text.casefold() for line in group}) == 1 or _counts_up(group)


def _counts_up(group: Group) -> bool:
    """Whether the lines differ in a number at one end, which rises like a page's."""
    pages = []
    for line in group:
        ends = re.findall(r"^\d{1,4}(?= )|(?<![\d.])\d{1,4}(?=\W*$| ?(?:of|/) ?\d+$)", line.text)
        pages.append([int(number) for number in ends])
    fixed = set.intersection(*map(set, pages))
    own = [[number for number in numbers if number not in fixed] for numbers in pages]
    rising = [numbers[0] for numbers in own if numbers]
    steps = [0 < later - earlier <= 3 for earlier, later in pairwise(rising)]
    return len(rising) >= max(0.8 * (len(group) - 1), 1) and sum(steps) >= 0.8 * len(steps)


def _is_even(group: Group) -> bool:
    if len(group) < 4:
        return False
    gaps = [b.start - a.start for a, b in pairwise(group)]
    usual = median(gaps)
    return usual > _FULL_PAGE and sum(abs(g - usual) < usual / 3 for g in gaps) >= 0.7 * len(gaps)


def _numberings(lines: Group) -> list[Group]:
    """Chains of lone numbers that count up, too far apart to be the cells of a table."""
    numbers = [line for line in lines if line.text.isdecimal() and len(line.text) < 5]
    close = {x.index for a, b in pairwise(numbers) if b.start - a.end < _LEAST_PAGE for x in (a, b)}
    chains: dict[int, Group] = {}
    for line in numbers:
        if line.index not in close:
            chain = chains.pop(int(line.text) - 1, [])
            chain.append(line)
            chains[int(line.text)] = max(chain, chains.get(int(line.text), []), key=len)
    return [chain for chain in chains.values() if len(chain) > 1]
