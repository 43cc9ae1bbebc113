"""Several readings of where a page's tables are, from the odds of its `Ties`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import chain, pairwise

from aidgen.intake.labels import TITLE, is_axis
from aidgen.intake.read.page import around
from aidgen.intake.recover.columns import Columns
from aidgen.intake.recover.phrases import Line, Phrase, Rules, is_aligned, is_language, lines_of
from aidgen.intake.recover.ties import Ties

LEAN = 3.0  # log odds: a reading is proposed if it is no less likely than this

_OPEN = 100  # runs of neighbours that a line may go on
_AMOUNT = re.compile(r"[-+−–] ?\d")

Region = tuple[Phrase, ...]  # in the order of the page's phrases
Reading = tuple[Region, ...]


def proposals(ties: Ties, rules: Rules) -> list[Reading]:
    """The likeliest, and then those that lean each way from it."""
    place = {phrase: n for n, phrase in enumerate(ties.phrases)}
    inside = {phrase: ties.of("inside", [phrase]) for phrase in ties.phrases}

    @cache
    def width(region: Region) -> int:
        return len(Columns(region, rules)) * (len(lines_of(region)) > 1)

    def squared(groups: Iterable[Iterable[Phrase]], *, largest_first: bool = True) -> Reading:
        """Each group with all that is still free within its bounds."""
        free, regions = set(place), []
        for group in sorted(map(list, groups), key=len, reverse=largest_first):
            if len(own := free.intersection(group)) > 3:
                box = around(own)
                own.update(p for p in filter(box.holds, free) if box.across(p) > 0.7 * p.width)
                if width(region := tuple(sorted(own, key=place.__getitem__))) > 1:
                    regions.append(region)
                    free -= own
        return tuple(regions)

    likely, *leaning = dict.fromkeys(
        tuple(phrase for phrase in place if inside[phrase] > least)
        for least in (0, -LEAN, LEAN, -2 * LEAN + 0.5)
    )
    gathered = list(_gathered(likely, ties, (LEAN, 0, -LEAN)))
    finer, first, coarser = map(squared, gathered)
    nested = squared(gathered[1], largest_first=False)  # a table may stand amid a map's lettering
    others = [squared(groups) for own in leaning for groups in _gathered(own, ties, [0])]
    cut = squared(part for region in first for part in _cut(region, ties))
    sides = squared(side for region in first for side in under_titles(region, ties, rules))
    topped = squared(_topped(region, ties.phrases, rules) for region in first)
    return [
        first,
        finer,
        coarser,
        nested,
        *others,
        cut,
        squared(_joined(first, ties, width)),
        sides,
        topped,
        squared([*first, *_amounts(set(place).difference(*first))]),
    ]


def _gathered(
    phrases: Sequence[Phrase], ties: Ties, leasts: Iterable[float]
) -> Iterator[list[list[Phrase]]]:
    """Groups are joined, the surest first, while the mean of their links is above each least."""
    groups = {n: [phrase] for n, phrase in enumerate(phrases)}
    links: dict[int, dict[int, tuple[float, int]]] = {n: {} for n in groups}
    for (a, b), [said] in ties.between("table", groups.values()).items():
        links[a][b] = links[b][a] = said, 1
    heapify(queue := [(-links[a][b][0], a, b) for a in links for b in links[a] if a < b])
    for least in leasts:
        while queue and -queue[0][0] > least:
            mean, a, b = heappop(queue)
            total, count = links.get(a, {}).get(b, (0, 0))
            if not count or mean != -total / count:
                continue  # one of the two has grown since
            a, b = (a, b) if len(links[a]) > len(links[b]) else (b, a)
            groups[a] += groups.pop(b)
            del links[a][b], links[b][a]
            for other, (total, count) in links.pop(b).items():
                del links[other][b]
                before, known = links[a].get(other, (0, 0))
                links[a][other] = links[other][a] = before + total, known + count
                heappush(queue, (-(before + total) / (known + count), a, other))
        yield [list(group) for group in groups.values()]


def _cut(region: Region, ties: Ties) -> Iterator[Iterable[Phrase]]:
    """Above each line that may be the header of another table, less the title over it."""
    lines = lines_of(region)
    odds, start = header_odds(lines, ties), 0
    for n in range(2, len(lines) - 1):
        if lines[n][1:] and odds[n] > -LEAN > min(odds[start + 1 : n], default=0):
            yield chain(*lines[start : n - (len(lines[n - 1]) == 1 and lines[n - 1][0].bold)])
            start = n
    yield chain(*lines[start:])


def _amounts(free: set[Phrase]) -> Iterator[list[Phrase]]:
    """Cases beside a column of modifiers, whose long conditions make them look like prose."""
    runs: list[list[tuple[Phrase, Phrase]]] = []
    for line in lines_of(sorted(free, key=lambda phrase: phrase.left)):
        for pair in pairwise(line):
            run = next((run for run in runs[-_OPEN:] if all(map(_is_next, run[-1], pair))), None)
            if run is None:
                runs.append(run := [])
            run.append(pair)
    return (own for run in runs if lists_amounts(own := list(chain(*run))))


def _is_next(above: Phrase, phrase: Phrase) -> bool:
    return abs(above.left - phrase.left) < above.size / 4 and phrase.y - above.y < 2 * above.size


def lists_amounts(region: Sequence[Phrase]) -> bool:
    """Whether under its first line it has only cases, each beside a signed amount."""
    lines = lines_of(region)[1:]
    return len(lines) > 2 and all(
        len(line) == 2 and line[0].text[0].isupper() and _AMOUNT.match(line[1].text)
        for line in lines
    )


def _standing_over(region: Region, phrases: Sequence[Phrase], reach: float) -> list[Phrase]:
    box = around(region)
    return [p for p in phrases if 0 < box.top - p.y < reach and box.across(p) > 0]


def under_titles(region: Region, ties: Ties, rules: Rules) -> list[Region]:
    """Parted before a column of labels that has a title of its own, beside the first one's."""
    em = region[0].size
    over = _standing_over(region, ties.phrases, 3.5 * em)
    named = (p for p in over if p.wordy and (p.bold or p.size > 1.1 * em or TITLE.search(p.text)))
    titles = next((line for line in lines_of(named) if line[1:]), None)
    if not titles or abs(titles[0].size / titles[1].size - 1) > 0.1:
        return [region]
    columns = Columns(region, rules)
    for c in range(2, len(columns) - 1):
        texts = [phrase.text for phrase in sorted(columns.members[c], key=lambda one: one.y)]
        are_labels = is_axis(texts) or len(set(filter(is_language, texts))) > 0.6 * len(texts)
        sides = around(columns.extents[:c]), around(columns.extents[c:])
        if are_labels and all(is_aligned(*pair, em) for pair in zip(titles, sides, strict=False)):
            x = columns.gutters[c - 1]
            return [tuple(p for p in region if (p.x > x) == side) for side in (False, True)]
    return [region]


def _joined(reading: Reading, ties: Ties, width: Callable[[Region], int]) -> list[Region]:
    """Rows that have no header go on from a table that stands over them, if its columns fit."""
    done: list[Region] = []
    for region in sorted(reading, key=lambda region: around(region).top):
        box, is_headed = around(region), max(header_odds(lines_of(region)[:2], ties)) > LEAN
        for n, upper in () if is_headed else reversed(list(enumerate(done))):
            over = around(upper)
            is_near = over.across(box) > 0.6 * box.width and -6 < over.down(box) / upper[0].size < 0
            if is_near and width(upper + region) == max(width(upper), width(region)):
                done[n] += region
                break
        else:
            done.append(region)
    return done


def _topped(region: Region, phrases: Sequence[Phrase], rules: Rules) -> Region:
    """With the line over it, if that is set as a heading is."""
    over = lines_of(_standing_over(region, phrases, 2.5 * region[0].size))
    more = (*over[-1], *region) if over else region
    return more if over and is_topped(more, rules) else region


def takes_its_title(region: Region, phrases: Sequence[Phrase]) -> bool:
    """Whether it begins with a lone line, and has no other over it that could be its title."""
    top, *others = lines_of(region)[0]
    over = _standing_over(region, phrases, 4 * top.size)
    return top.wordy and not others and not any(phrase.wordy for phrase in over)


def is_topped(region: Region, rules: Rules) -> bool:
    """Whether its first line is centred on the results alone, or has a word to begin each column.

    The networks cannot measure that, since they see only a phrase's neighbours.
    """
    (top, *others), *body = lines_of(region)
    if others or TITLE.search(top.text) or not body:
        return False
    columns = Columns(list(chain(*body)), rules)
    starts = [[abs(word.left - one.left) for word in top.words] for one in columns.extents]
    if len(columns) < 3 or max(map(min, starts)) < columns.em / 5:
        return len(columns) > 1 and max(map(min, starts)) < columns.em / 5
    off, off_whole = (abs(top.x - box.x) for box in (around(columns.extents[1:]), columns.box))
    is_scale = not any(phrase.wordy for phrase in body[0][1:])
    return off < min(columns.em * (1 if is_scale else 0.25), off_whole / 2)


def header_odds(lines: list[Line], ties: Ties) -> list[float]:
    """The odds that each line is of headings. One that repeats the first headings is."""
    odds = [ties.of("header", line) for line in lines]
    texts = [[phrase.text for phrase in line] if line[1:] else [] for line in lines]
    first = next((own for own, said in zip(texts, odds, strict=True) if own and said > 0), None)
    again = (
        first and own and (own[1:] == first[1:] or (own[0] == first[0] and is_axis(own[1:])))
        for own in texts
    )
    return [2 * LEAN if is_again else said for is_again, said in zip(again, odds, strict=True)]
