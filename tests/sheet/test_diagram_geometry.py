"""In any diagram at any width, no words overlap, no leaders cross, and no line meets a box."""

import os
import random
import re
from itertools import combinations, pairwise

import pytest

from aidgen import load_pack
from aidgen.sheet.job import Job
from aidgen.sheet.parts import Ruler
from aidgen.sheet.parts.diagrams import counters, flow
from aidgen.sheet.settings import Settings
from tests.helpers import write_pack
from tests.pdfs import pack_of
from tests.sheet.random_diagrams import KINDS

COUNT = int(os.environ.get("AIDGEN_SEEDS", "25"))
WORDS = ("4", "12", "+1", "Ja", "Roll", "Angriff", "the", "retreats", "Verteidigungsstärke")


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """For each kind, its sketches: at their least width, in a column, and across a page."""
    luck = random.Random(1)

    def words(few=1, many=1):
        own = WORDS if many > 1 or luck.random() < 0.1 else WORDS[:5]
        return " ".join(luck.choices(own, k=luck.randint(1, luck.choice([few, few, many]))))

    blocks = [
        {"id": f"{kind}-{number}", "title": kind, kind: make(luck, words)}
        for kind, make in KINDS.items()
        for number in range(COUNT)
    ]
    pack = load_pack(write_pack(tmp_path_factory.mktemp("pack"), pack_of(*blocks, language="de")))
    job, found = Job(pack, Settings()), {kind: [] for kind in KINDS}
    for name, panel in job.panels(pack.sheets()[0]).items():
        [part], ruler = panel.parts, Ruler(job.setter, luck.choice([8, 10, 14]))
        least = part.least_width(ruler)
        for width in (least, max(least, 26), max(least, 60)):
            [stack] = part.stacks(ruler, width)
            assert stack.width <= width + 1e-6, name
            found[name.split("-")[0]] += [(name, row.cells[0]) for [row] in stack.groups]
    return found


def rect(label):
    return label.x, label.y, label.x + label.width, label.y + label.height


def overlap(a, b, slack=0.02):
    return all(max(a[n], b[n]) + slack < min(a[n + 2], b[n + 2]) for n in (0, 1))


def meets(line, box, slack):
    (x0, y0), (x1, y1) = line
    left, top, right, bottom = box
    if max(x0, x1) < left or min(x0, x1) > right or max(y0, y1) < top or min(y0, y1) > bottom:
        return False
    steps = ((x0 + (x1 - x0) * n / 50, y0 + (y1 - y0) * n / 50) for n in range(51))
    return any(
        left + slack < x < right - slack and top + slack < y < bottom - slack for x, y in steps
    )


def offset(shape):
    moves = re.findall(r"translate\((\S+) (\S+)\)", shape.attributes["transform"])
    return sum(float(x) for x, _ in moves), sum(float(y) for _, y in moves)


def points(shape):
    (dx, dy), found = offset(shape), []
    for x, y, level in re.findall(r"[ML]([-\d.]+) ([-\d.]+)|H([-\d.]+)", shape.attributes["d"]):
        found.append((float(level) + dx, found[-1][1]) if level else (float(x) + dx, float(y) + dy))
    return found


def lines(sketch, pen):
    own = (s for s in sketch.shapes if s.attributes.get("stroke-width") == f"{pen:.3f}")
    return [list(pairwise(points(s))) for s in own]


def cross(one, other):
    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(
        side(*line, ends[0]) * side(*line, ends[1]) < -1e-9
        for line, ends in ((one, other), (other, one))
    )


@pytest.mark.parametrize("kind", KINDS)
def test_words_stay_inside_the_drawing_and_off_each_other(drawn, kind):
    for name, sketch in drawn[kind]:
        rects = [rect(label) for label in sketch.labels]
        for left, top, right, bottom in rects:
            assert min(left, top, sketch.width - right, sketch.height - bottom) > -0.01, name
        assert not any(overlap(a, b) for a, b in combinations(rects, 2)), name


def test_leaders_cross_neither_each_other_nor_any_words(drawn):
    count = 0
    for name, sketch in drawn["counters"]:
        leaders = lines(sketch, counters.LEADER)
        count += len(leaders)
        for one, other in combinations(leaders, 2):
            assert not any(cross(a, b) for a in one for b in other), name
        for label in sketch.labels:
            assert not any(meets(leg, rect(label), 0.15) for own in leaders for leg in own), name
    assert count > 100


def test_no_line_of_a_flow_chart_meets_a_box_or_any_words(drawn):
    count = 0
    for name, sketch in drawn["flow"]:
        boxes = [rect(label) for label in sketch.labels]
        for shape in sketch.shapes:
            if shape.attributes.get("d", "").endswith("Z") and shape.attributes["stroke"] != "none":
                xs, ys = zip(*points(shape), strict=True)
                boxes.append((min(xs), min(ys), max(xs), max(ys)))
        assert len(boxes) > len(sketch.labels)
        legs = [leg for own in lines(sketch, flow.PEN) for leg in own]
        count += len(legs)
        assert not any(meets(leg, box, 0.05) for leg in legs for box in boxes), name
    assert count > 100
