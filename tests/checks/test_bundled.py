"""The bundled packs against their rules, their readings and their sources."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aidgen import list_packs, load_pack
from aidgen.api.check import check
from aidgen.api.resolve import load_rules, resolve
from aidgen.checks.prose.slips import prose_slips
from aidgen.compare import texts
from tests.helpers import ROOT, SHARED, needs_shared, run

GUADALAJARA, BRUNETE = load_pack("guadalajara"), load_pack("brunete")
guadalajara, brunete = load_rules(GUADALAJARA), load_rules(BRUNETE)

situations = settings(max_examples=200, deadline=None, database=None)
flags = st.booleans()


def chosen(**conditions):
    return {name.replace("_", "-"): value for name, value in conditions.items() if value}


@pytest.mark.parametrize("pack", list_packs())
def test_a_bundled_pack_passes_strictly(pack):
    assert check(pack).findings == ()


# All that no evidence guards: what the source leaves unsaid, or says in other words than the card.
UNGUARDED = {
    "brunete": {"terrain": 12, "coordination": 1, "initiative": 2, "maintenance": 1},
    "guadalajara": {
        "combat": 2,
        **dict.fromkeys(["attrition", "tank-vs-tank", "tank-after-combat", "interdiction"], 1),
    },
    "madrid-ebro": {},
    "north-africa": {},
}


@pytest.mark.parametrize(
    "pack",
    [pytest.param(p, marks=() if p == "north-africa" else pytest.mark.long) for p in list_packs()],
)
def test_the_audit_of_a_bundled_pack_names_what_has_no_evidence(pack):
    report = check(pack, audit=True)
    assert len(report.audit) > 50
    prose = prose_slips(load_pack(pack)).texts  # which only a source guards
    assert Counter(f.at[0] for f in report.findings if f.at not in prose) == UNGUARDED[pack]
    assert {finding.code for finding in report.findings} <= {"unchecked"}


@pytest.mark.parametrize(
    ("pack", "file", "was", "now", "at"),
    [
        ("guadalajara", "ground.yaml", "D2r3 | D3r3 |", "D2r3 | D3r2 |", "combat, roll 12+ at 3:1"),
        ("guadalajara", "ground.yaml", "| Dr1  | Dr2", "| Dr1  | D1", "combat, roll 6 at 4:1"),
        ("guadalajara", "ground.yaml", "roll: +1", "roll: -1", "panic, roll"),
        ("brunete", "combat.yaml", "| 1^/- | 2^/1", "| 1/-  | 2^/1", "combat, roll 3 at 1/1"),
        ("brunete", "combat.yaml", "max: 3", "max: 4", "attack-support, max"),
        ("madrid-ebro", "tables.yaml", "| 35cm", "| 30cm", "afv, row FA-I at Movement"),
        ("north-africa", "theater.yaml", "sea-zone: 81", "sea-zone: 18", "values, sea-zone"),
    ],
)
def test_one_edit_in_a_copy_is_named_with_its_file_and_line(tmp_path, pack, file, was, now, at):
    path = shutil.copytree(ROOT / "tables" / pack, tmp_path / "copy") / file
    text = path.read_text(encoding="utf-8")
    line = text[: text.index(was)].count("\n") + 1
    path.write_text(text.replace(was, now, 1), encoding="utf-8")
    result = run("check", path.parent, "--run-rules")
    assert result.exit_code == 1
    assert re.search(rf"{file}:{line}: error\[mismatch\]: .*{re.escape(at)} reads", result.stdout)


def test_a_copy_of_a_bundled_pack_is_not_trusted(tmp_path):
    copy = shutil.copytree(ROOT / "tables" / "brunete", tmp_path / "brunete")
    assert "rules-skipped" in [finding.code for finding in check(copy).findings]


def test_without_their_questions_the_faults_of_the_sources_are_found():
    strays = check(replace(GUADALAJARA, errata=())).findings
    rolls = ["1", "2", "6", "7", "8", "9", "10", "11"]
    assert [(f.code, f.at) for f in strays] == [("pattern", ("combat", r, "4:1")) for r in rolls]
    findings = check(replace(load_pack("madrid-ebro"), errata=())).findings
    assert [f.message for f in findings] == ["cut-lines: no row covers rolls 5-6."]


@situations
@given(
    st.builds(
        guadalajara.Attack,
        attack=st.integers(1, 60),
        defense=st.integers(1, 12),
        target=st.sampled_from(["Open", "Village", "Minor Village", "Palacio", "Woods", "Hills"]),
        across=st.sampled_from([None, "Minor River", "River"]),
        armor_drm=st.integers(-3, 3),
        **dict.fromkeys(["bridge", "panic", "anti_tank", "brihuega_from_above"], flags),
        **dict.fromkeys(["flamethrowers_attack", "flamethrowers_defend"], flags),
    ),
    st.integers(2, 12),
)
def test_guadalajara_combat_from_the_printed_tables_and_from_the_rules(attack, roll):
    crossed = ("Bridge" if attack.bridge else attack.across) if attack.across else "Track"
    printed = resolve(
        GUADALAJARA,
        "combat",
        attack=attack.attack,
        defend=attack.defense,
        roll=roll,
        modifiers=chosen(
            armor=attack.armor_drm,
            panic=attack.panic,
            anti_tank=attack.anti_tank,
            brihuega=attack.brihuega_from_above,
            flamethrowers_attack=attack.flamethrowers_attack,
            flamethrowers_defend=attack.flamethrowers_defend,
            **{name.lower().replace(" ", "_"): True for name in (attack.target, crossed)},
        ),
    )
    features = {} if attack.target == "Open" else {attack.target.lower().replace(" ", "_"): True}
    ruled = guadalajara.combat(replace(attack, target=guadalajara.Hex(**features)), roll)
    is_stray = any(tuple(e.at) == printed.at for e in GUADALAJARA.errata)
    assert ruled == (None if is_stray else printed.result)


@situations
@given(st.integers(2, 12), st.integers(1, 25), flags, flags, flags)
def test_guadalajara_barrage(roll, points, exposed, cover, unspotted):
    conditions = chosen(exposed=exposed, cover=cover, unspotted=unspotted)
    printed = resolve(GUADALAJARA, "barrage", roll=roll, column=points, modifiers=conditions)
    assert printed.result == guadalajara.barrage(
        roll, points, guadalajara.barrage_shift(**conditions)
    )


@pytest.mark.parametrize("name", ["attrition", "interdiction", "tank-after-combat"])
@given(st.integers(1, 6), st.data())
@settings(max_examples=50, deadline=None, database=None)
def test_guadalajara_single_rolls(name, roll, data):
    ids = data.draw(st.sets(st.sampled_from([m.id for m in GUADALAJARA.block(name).modifiers])))
    function = name.replace("-", "_")
    drm = getattr(guadalajara, f"{function}_drm")(**{i.replace("-", "_"): True for i in ids})
    printed = resolve(GUADALAJARA, name, roll=roll, modifiers=ids)
    assert printed.result == getattr(guadalajara, function)(roll, drm)


def units(across_river):
    unit = st.builds(brunete.Unit, st.integers(1, 9), st.integers(1, 3), flags, across_river)
    return st.lists(unit, min_size=1, max_size=6)


@situations
@given(
    st.builds(
        brunete.Attack,
        units(flags),
        units(st.just(False)),
        st.sets(st.sampled_from(["mountain", "forest", "town", "vertex"])),
        st.integers(0, 5),
        st.integers(0, 5),
        flags,
        st.integers(1, 6),
    ),
    st.integers(1, 6),
)
def test_brunete_combat_from_the_printed_table_and_from_the_rules(attack, roll):
    conditions = chosen(
        river=sum(unit.across_river for unit in attack.attackers),
        attack_support=attack.attack_support,
        defense_support=attack.defense_support,
        tank_company=attack.tank_company,
        elite_attack=brunete.is_elite(attack.attackers),
        elite_defense=brunete.is_elite(attack.defenders),
        **dict.fromkeys(attack.terrain, True),
        **{f"from_{attack.hexes}_hexes": attack.hexes > 3},
    )
    attacking, defending = (
        "+".join(str(unit.factor) for unit in side) for side in (attack.attackers, attack.defenders)
    )
    printed = resolve(
        BRUNETE, "combat", attack=attacking, defend=defending, roll=roll, modifiers=conditions
    )
    assert re.sub(r"[*^]", "", printed.result) == brunete.combat(attack, roll)


@pytest.mark.parametrize(
    ("pack", "name", "situation", "result"),
    [
        ("guadalajara", "combat", {"column": "4:1", "roll": 2}, "A2"),
        ("guadalajara", "air-points", {"row": 5, "roll": 3}, "4-1"),
        ("brunete", "combat", {"attack": 3, "defend": 2, "roll": 3}, "2^/1"),
        ("madrid-ebro", "militia", {"roll": 6}, "6"),
        ("madrid-ebro", "afv", {"row": "T-26B", "column": "AT Die"}, "d8"),
    ],
)
def test_data_with_no_rule_behind_it_still_resolves(pack, name, situation, result):
    assert resolve(pack, name, **situation).result == result


def test_rules_that_no_table_prints_whole():
    madrid, africa = load_rules("madrid-ebro"), load_rules("north-africa")
    woods = guadalajara.Hex(woods=True)
    assert guadalajara.movement_cost("Tank", woods, across="Minor River") == 8
    assert guadalajara.movement_cost("Motorized", woods, road="Main Road") == Fraction(1, 2)
    assert brunete.movement_cost("tank", across_river=True) is None
    assert brunete.movement_cost("tank", ["forest"], by="path", across_river=True) == 1
    assert [brunete.initiative(7, roll, 3) for roll in (2, 3, 4)] == [
        "Nationalist",
        None,
        "Republican",
    ]
    assert madrid.command_points(3, halved=True) == 2
    assert madrid.trotskyite_target([4, 1, 1]) == 1
    assert africa.convoy_raid(4, ["Fighter", "Medium Bomber"]) == 5
    assert africa.convoy_raid(4, ["Heavy Bomber"]) is None
    assert africa.build_cost("Afrika Korps", 6, on_board=7) == 7
    assert africa.build_cost("Littorio and Ariete", 3, vehicle=False) is None
    split = {"Britain": 9, "FEC": 1, "ANZAC": 1, "Canada": 1}
    assert africa.may_form_eighth_army(split, canada_at_war=True)
    assert not africa.may_form_eighth_army(split)
    assert not africa.may_form_eighth_army({"Britain": 11, "FEC": 1})


@needs_shared
@pytest.mark.parametrize("reading", ["guadalajara/readings/*", "brunete/readings/combat.tsv"])
def test_the_readings_of_printed_tables_are_lines_of_the_source(reading):
    source = (SHARED / "sources" / f"{reading.split('/')[0]}.txt").read_text(encoding="utf-8")
    files = list((ROOT / "tables").glob(reading))
    lines = {line for file in files for line in file.read_text(encoding="utf-8").splitlines()}
    assert lines and lines <= {line.rstrip() for line in source.splitlines()}


def phrases(text):
    return " " + " ".join(re.findall(r"[^\W\d]+|\d+", text.casefold())) + " "


@needs_shared
@pytest.mark.parametrize("pack", list_packs())
def test_no_reading_has_a_phrase_that_its_source_lacks(pack):
    source = phrases((SHARED / "sources" / f"{pack}.txt").read_text(encoding="utf-8"))
    cells = {
        cell
        for file in (ROOT / "tables" / pack / "readings").iterdir()
        for cell in re.split("[\t\n]", file.read_text(encoding="utf-8"))
        if phrases(cell).strip() and not cell.startswith("?")
    }
    assert cells and [cell for cell in cells if phrases(cell) not in source] == []


# For each row that has figures, the stretch of the source that holds them.
PASSAGES = {
    "north-africa/formations": [
        ("may build Afrika Korps", "My thoughts"),
        ("may build the Littorio", "At the beginning"),
        ("The British Empire pays", "Long Range Desert"),
        ("At the cost of 2", "Can only be used"),
    ],
    "north-africa/convoy-raids": [
        ("on Malta, the", "My thinking"),
        ("on Sicily, the", "Basically"),
    ],
    "brunete/road-bonus": [("uses a road for", "mixes road"), ("mixes road", "Vertex")],
    "brunete/terrain": [
        ("Clear", "2 MP Inf"),
        ("1 Col. left 2 MP", "Forest"),
        ("Forest", "crossing"),
        ("+1 MP for crossing", "Tank units"),
        ("1 MP if a unit uses a road for", "Road"),
        ("1 MP if a unit uses a road or", "Path"),
        ("Vertex", "Mocha"),
        ("Mocha", "Town"),
    ],
}


@needs_shared
@pytest.mark.parametrize("name", PASSAGES)
def test_the_figures_read_from_prose_stand_in_their_passage(name):
    pack, table = name.split("/")
    source = (SHARED / "sources" / f"{pack}.txt").read_text(encoding="utf-8")
    reading = (ROOT / "tables" / pack / "readings" / f"{table}.tsv").read_text(encoding="utf-8")
    rows = [re.findall(r"\d+", line.partition("\t")[2]) for line in reading.splitlines()]
    for figures, (first, last) in zip(filter(None, rows), PASSAGES[name], strict=True):
        start = source.index(first)
        passage = source[start : source.index(last, start)]
        assert set(figures) <= {figure.lstrip("+-") for figure in texts.figures(passage, "en")}


@needs_shared
@pytest.mark.parametrize(
    ("block", "name", "phrase"),
    [
        ("lrdg", "cost", "At the cost of {} IPP"),
        ("lrdg", "move", "a movement of {},"),
        ("lrdg", "attack", "attack of {}*"),
        ("lrdg", "defense", "a defense of {}."),
        ("eighth-army", "cost", "pays {} IPP for the formation"),
        ("eighth-army", "share", "pay at least {} IPP each"),
    ],
)
def test_a_value_read_from_prose_stands_in_its_phrase(block, name, phrase):
    source = (SHARED / "sources" / "north-africa.txt").read_text(encoding="utf-8")
    assert phrase.format(dict(load_pack("north-africa").block(block).values)[name]) in source
