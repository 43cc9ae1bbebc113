import pytest

from aidgen import build, load_pack
from aidgen.model.slots import slots
from tests.errata.games import GAME, corrected, rows
from tests.helpers import write_pack
from tests.pdfs import pack_of, read_pdf, table


def marked(pack):
    return [slot.address for slot in slots(pack) if slot.text.marks]


def test_a_cell_a_value_and_a_phrase_are_replaced_and_marked(tmp_path):
    errata = """
        - {at: [combat, 3-5, "1:1"], was: "-", now: A1}
        - {at: [supply, values, reach], was: 5, now: 6}
        - {at: [supply], was: the unit. Units, now: the road. Units}
    """
    pack = corrected(tmp_path, errata)
    assert rows(pack, "combat")[2] == "3-5 | A1 | A1 | DR"
    assert pack.block("supply").values == {"reach": "6"}
    assert "counted from the road. Units with" in pack.block("supply").text
    assert marked(pack) == [
        ("combat", "3-5", "1:1"),
        ("supply", "values", "reach"),
        ("supply", "text"),
    ]
    assert rows(load_pack(pack.file, edition="original"), "combat")[2] == "3-5 | A1 | - | DR"


def test_rows_and_columns_are_added_moved_and_removed(tmp_path):
    errata = """
        - {at: [combat, rows], add: "0 | A3 | A2 | A2", before: 1-2}
        - {at: [combat, columns], add: ["3:1", A1, "-", D1, D2]}
        - {at: [combat, columns, "1:2"], was: "1:2", remove: yes}
        - {at: [combat, 3-5], was: "3-5 | - | DR | D1", remove: yes}
        - {at: [combat, "0"], move: yes, after: 6}
    """
    assert rows(corrected(tmp_path, errata), "combat") == [
        "Roll | 1:1 | 2:1 | 3:1",
        "1-2 | A2 | A1 | -",
        "6 | DR | D1 | D2",
        "0 | A2 | A2 | A1",
    ]


def test_a_new_column_goes_through_spans_and_headings(tmp_path):
    errata = """
        - {at: [terrain, columns], add: "<< | Wheel | 1 | 4 | <<", after: Foot}
        - {at: [terrain, columns, Foot], was: Foot, remove: yes}
    """
    assert rows(corrected(tmp_path, errata), "terrain") == [
        "Terrain | Cost | <<",
        "^^ | Wheel | Horse",
        "Land | << | <<",
        "Clear | 1 | 1",
        "Woods | 4 | 3",
        "Lake | Impassable | <<",
    ]


@pytest.mark.parametrize(
    ("was", "row"), [("Impassable", "Lake | 9 | <<"), ('"<<"', "Lake | Impassable | 9")]
)
def test_was_tells_a_spanning_cell_from_its_continuation(tmp_path, was, row):
    pack = corrected(tmp_path, f"- {{at: [terrain, Lake, Horse], was: {was}, now: 9}}")
    assert rows(pack, "terrain")[-1] == row


def test_steps_notes_modifiers_and_keys_are_added_and_removed(tmp_path):
    errata = """
        - {at: [sequence, steps, combat, steps], add: Advance, after: Roll}
        - {at: [sequence, steps, rally], move: yes, before: movement}
        - {at: [sequence, steps], was: Movement, remove: yes}
        - {at: [combat, notes], was: Retreats are one hex., remove: yes}
        - {at: [combat, notes, 1], was: never retreat, append: Or killed.}
        - {at: [combat, modifiers], add: {id: night, roll: -1, when: Night}, before: armor}
        - {at: [combat, modifiers, town], was: Defender is in a town, remove: yes}
        - {at: [combat, modifiers, armor], add: {max: 2}}
        - {at: [combat, legend], add: {"-": No effect.}}
        - {at: [combat, legend, DR, key], was: DR, now: R}
    """
    pack = corrected(tmp_path, errata)
    rally, fight = pack.block("sequence").steps
    assert (rally.title, [s.text for s in fight.steps]) == ("Rally", ["Declare", "Roll", "Advance"])
    combat = pack.block("combat")
    assert combat.notes == ("Leaders never retreat. They may be captured. Or killed.",)
    assert [(m.id, m.max) for m in combat.modifiers] == [("night", None), ("armor", "2")]
    assert combat.legend == {"R": "The defender retreats.", "-": "No effect."}


@pytest.mark.parametrize("at", ["[combat]", "[combat, notes]", "[combat, notes, 2]"])
def test_removing_a_phrase_leaves_the_rest(tmp_path, at):
    pack = corrected(tmp_path, f"- {{at: {at}, was: They may be captured., remove: yes}}")
    assert pack.block("combat").notes == ("Retreats are one hex.", "Leaders never retreat.")


def test_the_sheets_follow_a_block_that_is_removed_or_renamed(tmp_path):
    sheets = "    sheets: [{id: card, sides: [{blocks: [combat, supply]}, {blocks: [terrain]}]}]"
    errata = """
        - {at: [terrain], why: Is a lake ever frozen?}
        - {at: [terrain], was: Terrain, remove: yes}
        - {at: [supply, id], was: supply, now: lines}
        - {at: [(pack), blocks], add: {id: night, title: Night, text: No combat.}, after: combat}
    """
    pack = load_pack(write_pack(tmp_path, GAME + sheets, errata_yaml=errata))
    assert [block.id for block in pack.blocks] == ["combat", "night", "sequence", "lines"]
    assert [side.blocks for side in pack.front.sheets[0].sides] == [("combat", "lines")]
    assert [entry.at[0] for entry in pack.errata] == ["(pack)", "lines", "(pack)"]


@pytest.mark.parametrize("at", ["[terrain]", "[terrain, rows]", "[(pack), blocks]"])
def test_a_row_goes_by_its_label_from_anywhere_above_it(tmp_path, at):
    pack = corrected(tmp_path, f"- {{at: {at}, was: Lake, remove: yes}}")
    assert rows(pack, "terrain")[-1] == "Woods | 2 | 3"


def test_an_entry_knows_its_block_and_its_sides_through_later_changes(tmp_path):
    errata = """
        - {at: [(pack), blocks], add: {id: trap, title: Trap, text: Mines., side: Axis}}
        - {at: [trap], was: Mines., now: Wire.}
        - {at: [trap, id], was: trap, now: snare}
        - {at: [snare, id], was: snare, now: ambush}
        - {at: [supply], add: {side: [Allied, French]}}
        - {at: [supply], was: Supply, remove: yes}
        - {at: [(pack)], why: Which printing?}
    """
    assert [
        (e.about.block, e.concerns("axis"), e.concerns("FRENCH"), e.print)
        for e in corrected(tmp_path, errata).errata
    ] == [
        *[("ambush", True, False, True)] * 4,
        (None, False, True, False),
        (None, False, True, True),
        (None, True, True, True),
    ]


HISTORY = """
    - {id: doubt, at: [combat, 6, "2:1"], was: D1, why: Is that too mild?, date: 2019}
    - {id: first, at: [combat, 6, "2:1"], was: D1, now: D2, date: 3 May 2020}
    - {id: second, at: [combat, 6, "2:1"], was: D2, now: D3, date: 2021-02}
    - {id: ours, at: [combat, 6, "2:1"], was: D3, now: DE, authority: house, date: 2022-01-01}
"""


@pytest.mark.parametrize(
    ("options", "cell", "in_force"),
    [
        ({}, "D3", ["first", "second"]),
        ({"house_rules": True}, "DE", ["first", "second", "ours"]),
        ({"until": "2020-05-02"}, "D1", ["doubt"]),
        ({"until": "2020-05-03"}, "D2", ["first"]),
        ({"until": "2021", "house_rules": True}, "D3", ["first", "second"]),
    ],
)
def test_later_entries_build_on_earlier_ones_up_to_a_date(tmp_path, options, cell, in_force):
    pack = corrected(tmp_path, HISTORY, **options)
    assert pack.block("combat").grid.rows[3][3].text == cell
    assert [entry.id for entry in pack.errata] == in_force


def test_an_entry_settles_the_question_that_it_names(tmp_path):
    errata = """
        - {id: lakes, at: [supply], why: Across a lake?}
        - {id: rivers, at: [supply], why: Across a river?}
        - {id: no-lakes, at: [supply], kind: clarification, why: Not lakes., settles: lakes}
    """
    assert [entry.id for entry in corrected(tmp_path, errata).errata] == ["rivers", "no-lakes"]


def test_an_official_entry_with_no_citation_applies_with_a_note(tmp_path):
    pack = corrected(tmp_path, "- {at: [supply], was: half, now: full, authority: official}")
    assert "full strength" in pack.block("supply").text
    assert [(found.severity, found.code) for found in pack.warnings] == [("note", "uncited")]


def test_each_kind_of_change_is_named_under_its_block(tmp_path):
    errata = """
        - at: [combat, 6, "2:1"]
          was: D1
          now: D2
          authority: official
          source: FAQ 3
          date: 1 May 2020
        - {at: [combat, rows], add: "7+ | DR | D1 | D2", why: It was cut off.}
        - {at: [combat, modifiers, town], was: Defender is in a town, remove: yes}
        - {at: [sequence, steps, rally], move: yes, before: movement}
    """
    pack = corrected(tmp_path, errata)

    def text(**how):
        return " ".join(
            page.text for page in read_pdf(build(pack, tmp_path, notes="full", **how)[0])
        )

    printed = text()
    assert "Corrected: D1 → D2. (FAQ 3, 2020-05-01)" in printed
    assert "Added: 7+. It was cut off." in printed
    assert "Removed: Defender is in a town." in printed
    assert "Moved: Rally." in printed
    assert not {"Δ", "Corrected:", "Added:", "Removed:"} & set(text(marks=False).split())


def test_a_question_about_a_cell_that_reads_like_a_span_joins_nothing(tmp_path):
    text = pack_of(table("t", "Roll | Move\n1 | Stay\n2 | \\^^"))
    pack = load_pack(write_pack(tmp_path, text, errata_yaml="- {at: [t, 2, Move], why: Up?}"))
    assert pack.block("t").grid.typed()[2] == ["2", "\\^^"]
