"""The entries that `diff` writes, put after a pack's own, must give the other pack."""

import copy
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from aidgen import load_pack
from aidgen.api.diff import diff
from aidgen.changes.forms import as_errata
from aidgen.errata.written import as_tree
from tests.helpers import sweep

WORDS = ["a", "unit", "moves", "2", "+1", "hexes", "**not**", "road,", "{reach}", "ends.", "1/2"]
CELLS = ["A1", "A2", "D1", "DR", "-", "", "2*", "No", "1:2", "a | b", "#", "010"]
LABELS = ["1", "2", "3-4", "5+", "Woods", "Town", "notes", "rows", "1:1", "2:1", "", "No"]

prose = st.lists(st.sampled_from(WORDS), min_size=1, max_size=24).map(" ".join)
titles = st.sampled_from(["Combat", "Supply", "Weather", "Fire: direct"])
cells = st.sampled_from(CELLS)


def with_ids(entries):
    def name(drawn):
        return [({"id": name} if keep else {}) | entry for name, (keep, entry) in drawn]

    named = st.tuples(st.sampled_from("pqrstu"), st.tuples(st.booleans(), entries))
    return st.lists(named, max_size=4, unique_by=lambda pair: pair[0]).map(name)


modifiers = with_ids(
    st.fixed_dictionaries(
        {"when": prose},
        optional={
            "roll": st.sampled_from(["+1", "-2"]),
            "shift": st.just("-1"),
            "each": st.just("yes"),
        },
    )
)
step = st.fixed_dictionaries({"text": prose}, optional={"title": titles})
steps = with_ids(st.fixed_dictionaries({"title": titles}, optional={"steps": with_ids(step)}))


@st.composite
def grids(draw):
    width, height = draw(st.integers(1, 4)), draw(st.integers(1, 5))
    rows = [[draw(st.sampled_from(LABELS)) for _ in range(width)]]
    for _ in range(height):
        rows.append([draw(st.sampled_from(LABELS)), *(draw(cells) for _ in range(width - 1))])
    r, c = draw(st.integers(1, height)), draw(st.integers(0, width - 1))
    odd = draw(st.sampled_from(["none", "none", "none", "left", "above", "prose"]))
    if (odd == "left" and c) or (odd == "above" and r > 1):
        rows[r][c] = "<<" if odd == "left" else "^^"
    elif odd == "prose":
        rows[r][c] = {"text": draw(prose)}
    return rows


PARTS = {
    "grid": grids(),
    "text": st.lists(prose, min_size=1, max_size=3).map("\n\n".join),
    "caption": titles,
    "rows": st.sampled_from([{"dice": "1d6"}, {"kind": "range", "below": "clamp"}, {}]),
    "legend": st.dictionaries(st.sampled_from(["A#", "DR", "*", "-"]), prose),
    "values": st.dictionaries(st.just("reach"), st.sampled_from("345")),
    "modifiers": modifiers,
    "steps": steps,
    "cards": with_ids(st.fixed_dictionaries({"title": titles, "count": st.sampled_from("12")})),
}
notes = st.lists(prose, min_size=1, max_size=4)
block = st.fixed_dictionaries({"title": titles, "notes": notes}, optional=PARTS)


@st.composite
def packs(draw):
    ids = draw(st.lists(st.sampled_from("abcd"), min_size=1, max_size=3, unique=True))
    pack = {"title": draw(titles), "blocks": [{"id": name} | draw(block) for name in ids]}
    if draw(st.booleans()):
        cut = draw(st.integers(1, len(ids)))
        sides = [{"blocks": own} for own in (ids[:cut], ids[cut:]) if own]
        pack["sheets"] = [{"id": "card", "sides": sides}]
    return pack


@st.composite
def edited(draw):
    """A pack, and the same after a few edits of the kinds that a new printing has."""
    old = draw(packs())
    new = copy.deepcopy(old)
    for _ in range(draw(st.integers(1, 4))):
        own = draw(st.sampled_from(new["blocks"]))
        key = draw(st.sampled_from([key for key in own if key not in ("id", "title")]))
        value = own[key]
        if key == "grid" and not any(cell in ("<<", "^^") for row in value for cell in row):
            turn = draw(st.booleans())
            lines = [list(line) for line in (zip(*value, strict=True) if turn else value)]
            fresh = [draw(st.sampled_from(LABELS)), *(draw(cells) for _ in lines[0][1:])]
            lines = [lines[0], *draw(rearranged(lines[1:], [fresh]))]
            lines[-1][-1] = draw(st.sampled_from([lines[-1][-1], *CELLS]))
            own[key] = [list(line) for line in (zip(*lines, strict=True) if turn else lines)]
        elif key == "notes":
            own[key] = draw(rearranged(value, draw(notes)[:1])) or value
        elif key in ("modifiers", "steps", "cards"):
            fresh = [{k: v for k, v in e.items() if k != "id"} for e in draw(PARTS[key])[:1]]
            own[key] = draw(rearranged(value, fresh))
        elif key == "text":
            own[key] = " ".join(draw(rearranged(value.split(" "), ["new"]))) or value
        else:
            own[key] = draw(PARTS[key])
    return old, new


@st.composite
def rearranged(draw, entries, fresh):
    entries = list(entries)
    if entries and draw(st.booleans()):
        taken = entries.pop(draw(st.integers(0, len(entries) - 1)))
        fresh = [*fresh, taken] if draw(st.booleans()) else fresh
    for entry in fresh:
        if draw(st.booleans()):
            entries.insert(draw(st.integers(0, len(entries))), entry)
    return entries


def content(pack):
    """All of a pack, by a plainer method than the comparison's own."""

    def flat(tree):
        if isinstance(tree, dict):
            return {key: flat(value) for key, value in tree.items() if key != "grid"}
        if isinstance(tree, list):
            return [flat(value) for value in tree]
        return [" ".join(paragraph.split()) for paragraph in tree.strip().split("\n\n")]

    grids = [
        b.grid and [[flat(cell.text) for cell in row] for row in b.grid.rows] for b in pack.blocks
    ]
    return flat(as_tree(pack.front)), flat(as_tree(pack.blocks)), grids


def check_round_trip(old, new):
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "old.yaml"), Path(folder, "new.yaml")
        before.write_text(json.dumps(old), encoding="utf-8")
        after.write_text(json.dumps(new), encoding="utf-8")
        found = diff(before, after)
        assert bool(found.changes) or content(found.old) == content(found.new)
        Path(folder, "old.errata.yaml").write_text(as_errata(found), encoding="utf-8")
        assert content(load_pack(before)) == content(found.new)
        assert diff(before, after).changes == ()


@pytest.mark.parametrize("examples", sweep([8, 300], 8))
@pytest.mark.parametrize(
    "pairs", [edited(), st.tuples(packs(), packs())], ids=["edited", "unrelated"]
)
def test_diff_then_apply_gives_the_other_pack(pairs, examples):
    @settings(max_examples=examples, deadline=None, suppress_health_check=list(HealthCheck))
    @given(pairs)
    def round_trip(pair):
        check_round_trip(*pair)

    round_trip()


def test_two_blocks_that_differ_only_in_their_ids_can_both_be_added():
    twins = [{"id": name, "title": "Supply", "text": "None."} for name in "ab"]
    other = {"id": "c", "title": "Weather", "notes": ["Rain."]}
    check_round_trip({"title": "Ford", "blocks": [other]}, {"title": "Ford", "blocks": twins})
