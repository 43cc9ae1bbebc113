"""Packs as people type and save them."""

import codecs

import pytest

from aidgen import load_pack
from aidgen.model.table import table_of
from tests.helpers import faults, write_pack

HEAD = "title: Game\nblocks:\n  - id: a\n    title: A\n"
SPANISH = HEAD.replace("Game", "España") + "    grid: |\n      Tirada | Daño\n      1 | “sí”\n"


def grid_of(folder, lines, **keys):
    body = "".join(f"    {key}: {value}\n" for key, value in keys.items())
    body += "    grid: |\n" + "".join(f"      {line}\n" for line in lines)
    return table_of(load_pack(write_pack(folder, HEAD + body)).blocks[0])


@pytest.mark.parametrize(
    "data",
    [
        SPANISH.encode(),
        codecs.BOM_UTF8 + SPANISH.replace("\n", "\r\n").encode(),
        SPANISH.encode("utf-16"),
        codecs.BOM_UTF16_BE + SPANISH.encode("utf-16-be"),
        SPANISH.replace("\n", "\r").encode(),
        SPANISH.replace("title:", "Title:").replace("blocks", "BLOCKS").encode(),
        SPANISH.replace("  ", "\xa0\xa0").encode(),
        SPANISH.replace("\n", "  \n").encode(),
    ],
    ids=range(8),
)
def test_however_it_was_saved_a_pack_reads_the_same(tmp_path, data):
    (tmp_path / "Mi juego.YML").write_bytes(data)
    pack = load_pack(tmp_path / "Mi juego.YML")
    assert (pack.id, pack.title) == ("Mi juego", "España")
    assert pack.blocks[0].grid.typed() == [["Tirada", "Daño"], ["1", "“sí”"]]


def test_every_scalar_stays_as_typed(tmp_path):
    cells = ["1:2", "+2", "010", "6.10", "No", "null", "1e3", "2024-01-01", "0x1F"]
    pack = load_pack(write_pack(tmp_path, HEAD + f"    grid:\n      - [{', '.join(cells)}]\n"))
    assert pack.blocks[0].grid.typed() == [cells]


@pytest.mark.parametrize(
    "lines",
    [
        ["Roll | Result", "1 | -", "2 |"],
        ["Roll\tResult", "1\t-", "2\t"],
        ["| Roll | Result |", "|:--|--:|", "| 1 | - |", "| 2 | |"],
        ["Roll | Result", "--- | ---", "1 | -", "", "2 | "],
    ],
)
def test_bars_tabs_and_markdown_give_the_same_grid(tmp_path, lines):
    assert grid_of(tmp_path, lines).grid.typed() == [["Roll", "Result"], ["1", "-"], ["2", ""]]


def test_a_row_of_dashes_is_results_and_an_empty_corner_is_a_cell(tmp_path):
    rows = grid_of(tmp_path, ["| A | B", "- | - | -", r"1 | a\|b | c"]).grid.typed()
    assert rows == [["", "A", "B"], ["-", "-", "-"], ["1", "a|b", "c"]]


def test_spans_make_the_header_and_a_heading_is_no_row(tmp_path):
    table = grid_of(
        tmp_path,
        [
            "Unit | Attack | <<    | Defence",
            "^^   | Foot   | Horse | Foot",
            "Army | <<     | <<    | <<",
            "Inf  | 1      | 2     | 3",
            "Inf  | ^^     | 5     | 6",
        ],
    )
    assert table.header == 2
    assert table.column_names == ("Unit", "Attack / Foot", "Horse", "Defence / Foot")
    assert [table.row_names[label.index] for label in table.rows] == ["Inf", "Inf (2)"]
    assert table.grid.rows[4][1].text == "1"


def test_blocks_come_from_other_files_with_their_own_lines(tmp_path):
    folder = write_pack(
        tmp_path,
        "title: G\nblocks: [one.yaml, {id: b, title: B, text: x}, many.yaml]",
        one_yaml="id: a\ntitle: A\ngrid: |\n  H\n\n  cell",
        many_yaml="- {id: c, title: C, text: x}\n- {id: d, title: D, text: x}",
    )
    blocks = load_pack(folder).blocks
    assert [block.id for block in blocks] == ["a", "b", "c", "d"]
    place = blocks[0].grid.rows[1][0].text.place
    assert (place.file.name, place.line) == ("one.yaml", 6)


def test_all_faults_come_in_one_run_each_with_its_line_cause_and_mend(tmp_path):
    folder = write_pack(
        tmp_path,
        """
        title: Game
        blocks:
          - id: combat
            titel: Combat
            rows: {kind: rol, dice: 1e6}
            grid: |
              Roll | 1:1 | 2:1
              1    | AE
              2    | DR  | DE
          - id: combat
            title: Again
            title: Twice
        \ttext: Indented with a tab.
          - id: key
            title: Key
            text: Words.
            legend:
              *: Footnote.
              none: -
          - id: good
            title: Good
            text: Fine.
          - missing.yaml
        """.replace("        \t", "        @"),
        errata_yaml="- {at: [good], was: Bad, now: Worse}",
    )
    file = folder / "pack.yaml"
    file.write_text(file.read_text().replace("@", "\t"))
    found = [(f.file.name, f.line, f.code, f"{f.message} {f.mend}") for f in faults(folder)]
    expected = [
        ("errata.yaml", 1, "stale-erratum", '"Bad" does not stand in [good]'),
        ("pack.yaml", 4, "unknown-key", 'Did you mean "title"?'),
        ("pack.yaml", 5, "bad-value", 'Did you mean "roll"?'),
        ("pack.yaml", 5, "bad-value", '"1e6" is not a roll of dice'),
        ("pack.yaml", 8, "ragged-row", 'the row "1" has 2 cells, but the table has 3 columns'),
        ("pack.yaml", 10, "duplicate-id", "pack.yaml:3"),
        ("pack.yaml", 12, "duplicate-key", "the first is on line 11"),
        ("pack.yaml", 13, "yaml", "indented with a tab"),
        ("pack.yaml", 18, "yaml", 'quote it: "*"'),
        ("pack.yaml", 19, "yaml", 'quote it: "-"'),
        ("pack.yaml", 23, "no-file", 'no file "missing.yaml"'),
    ]
    assert [fault[:3] for fault in found] == [fault[:3] for fault in expected]
    for (*_, words), (*_, wanted) in zip(found, expected, strict=True):
        assert wanted in words


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("    text: Note: twice", 5, 'quote it: "Note: twice"'),
        ("    text: 'open\n    notes: x", 5, "Close the quote"),
        ("    text: {reach} hexes", 5, "quote it"),
        ("    text: !important words", 5, "tag"),
        ("    text: [a, b]", 5, '"text" must be text'),
        ("    modifiers:\n      - {when: Town, or city}", 6, "a comma ends a text"),
        ("    modifiers:\n      - {when: Town, roll: lots}", 6, '"lots" is not an amount'),
        ("    modifiers:\n      - {roll: +1}", 6, 'this modifier has no "when"'),
        ("    grid: >\n      a | b\n      c | d", 5, 'Write "grid: |"'),
        ("    grid: |\n      << | b", 6, "continues the cell to its left"),
        ("    grid: |\n      a | <<\n      ^^ | b", 6, "not a rectangle"),
        ("    header: 3\n    grid: a | b", 6, "the grid has only 1"),
        ("    grid: a\n    pictures: {a: wods}", 6, 'Did you mean "woods"?'),
        ("    grid: a\n    pictures: {a: ../x.png}", 6, "outside the pack"),
        ("    text: x\nsheets: [{id: s, blocks: [b]}]", 6, 'there is no block "b"'),
        ("    text: x\nlanguage: ../../x", 6, "not a language code"),
        ("    text: x\nformat: 2", 6, "Upgrade aidgen"),
        ("    text: a\x0cb", 5, "U+000C"),
        ("", 3, "nothing to print"),
    ],
)
def test_a_fault_names_its_line_and_its_mend(tmp_path, body, line, words):
    [fault] = faults(write_pack(tmp_path, HEAD + body))
    assert fault.line == line and words in str(fault)


@pytest.mark.parametrize(
    "data", [b"", b"just words", b"- a list", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"]
)
def test_a_file_that_is_no_pack_is_refused(tmp_path, data):
    (tmp_path / "x.yaml").write_bytes(data)
    assert faults(tmp_path / "x.yaml")[0].code in ("not-a-pack", "encoding")


@pytest.mark.parametrize(
    ("line", "warns"),
    [
        ("text: Roll #2 twice", True),
        ("text: Lose # steps", True),
        ('text: "Roll #2 twice"', False),
        ("text: Words  # a comment", False),
    ],
)
def test_text_that_yaml_cuts_at_a_hash_gets_a_warning(tmp_path, line, warns):
    pack = load_pack(write_pack(tmp_path, f"{HEAD}    {line}\n"))
    assert [(w.code, w.line) for w in pack.warnings] == [("cut-at-hash", 5)] * warns


def test_a_label_that_is_not_of_its_kind_prints_with_a_warning(tmp_path):
    body = "    rows: {dice: 1d6}\n    grid: |\n      Die | R\n      1-5 | a\n      six | b"
    [warning] = load_pack(write_pack(tmp_path, HEAD + body)).warnings
    assert (warning.code, warning.line, warning.at) == ("unreadable-label", 9, ("a", "six", "Die"))


def test_a_symlink_cannot_lead_out_of_the_pack(tmp_path):
    (tmp_path / "secret.yaml").write_text("{id: s, title: S, text: secret}")
    folder = write_pack(tmp_path, "title: G\nblocks: [link.yaml]")
    (folder / "link.yaml").symlink_to(tmp_path / "secret.yaml")
    assert [fault.code for fault in faults(folder)] == ["outside-pack"]


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        "a: &a [*a]",
        "a: " + "[" * 500 + "]" * 500,
    ],
    ids=["aliases", "loop", "nesting"],
)
def test_a_file_that_expands_without_end_is_refused(tmp_path, text):
    assert [fault.code for fault in faults(write_pack(tmp_path, text))] == ["too-large"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("text: |\n      | a | b |\n      | 1 | 2 |", "table-in-text"),
        ("grid: |\n      **Partisans.** | b<br>c", "markup-in-cell"),
        (
            "header: 2\n    columns: odds\n    grid: [[a, 1:1, 2:1], [b, 2:1, 3:1]]",
            "several-headers",
        ),
    ],
)
def test_what_will_not_print_or_resolve_as_it_looks_gets_one_hint(tmp_path, body, code):
    assert [w.code for w in load_pack(write_pack(tmp_path, f"{HEAD}    {body}")).warnings] == [code]


@pytest.mark.parametrize("rows", ["     | Foot\n    Road | 1", "\tFoot\n    Road\t1"])
def test_the_first_cell_may_be_empty_however_the_grid_is_lined_up(tmp_path, rows):
    text = f"title: G\nblocks:\n- id: t\n  grid: |\n    {rows}\n   # Page 4\n  title: T\n"
    (tmp_path / "pack.yaml").write_text(text)
    assert load_pack(tmp_path).blocks[0].grid.typed() == [["", "Foot"], ["Road", "1"]]


@pytest.mark.parametrize(("rule", "warns"), [("clmap", True), ("forbidden", True), ("AE", False)])
def test_a_slip_in_clamp_or_forbid_is_not_silently_a_result(tmp_path, rule, warns):
    block = f'{{id: t, title: T, rows: {{dice: d6, above: {rule}}}, grid: "D | R\\n1-6 | X"}}'
    pack = load_pack(write_pack(tmp_path, f"title: G\nblocks: [{block}]"))
    assert [finding.code for finding in pack.warnings] == ["near-keyword"] * warns


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        ("[Costs 1,000 points]", ["Costs 1,000 points"]),
        ("[Kostet 1,5 BP, Nur 1,000,000 Mann]", ["Kostet 1,5 BP", "Nur 1,000,000 Mann"]),
        ("[Retreat (1, 2 or 3 hexes), Rout]", ["Retreat (1, 2 or 3 hexes)", "Rout"]),
        ("[Costs 1, 2 may attack]", ["Costs 1", "2 may attack"]),
        ('["Costs 1","2 may attack"]', ["Costs 1", "2 may attack"]),
        ("[Move first,Never hold]", ["Move first", "Never hold"]),
    ],
)
def test_a_comma_in_a_number_or_in_brackets_does_not_end_a_note(tmp_path, typed, notes):
    pack = load_pack(write_pack(tmp_path, f"{HEAD}    notes: {typed}\n    steps: {typed}"))
    [block] = pack.blocks
    assert (list(block.notes), [s.text for s in block.steps], pack.warnings) == (notes, notes, ())


def test_a_row_is_cut_at_every_comma_but_a_cells_bullets_are_not(tmp_path):
    [block] = load_pack(write_pack(tmp_path, HEAD + "    grid: [[1,2,[Costs 1,000]]]")).blocks
    assert block.grid.typed() == [["1", "2", "- Costs 1,000"]]


def test_a_sentence_that_may_go_on_after_a_comma_is_asked_about(tmp_path):
    pack = load_pack(write_pack(tmp_path, HEAD + "    notes: [If flanked, retreat one hex]"))
    assert [(w.code, w.line) for w in pack.warnings] == [("cut-at-comma", 5)]


@pytest.mark.parametrize(
    "line",
    ["legend: {A: Lose 1,000 men}", "modifiers: [{when: Per gun, each}]", "values: {a: 1,5}"],
)
def test_what_a_comma_cuts_off_between_braces_is_never_dropped(tmp_path, line):
    [fault] = faults(write_pack(tmp_path, f"{HEAD}    text: x\n    {line}"))
    assert "a comma ends a text" in fault.message


def test_a_backslash_makes_a_span_mark_text(tmp_path):
    grid = grid_of(tmp_path, [r"a | \<< | <<", r"\^^ | \\<< | c"]).grid
    assert [cell.text for cell in grid.cells()] == ["a", "<<", "^^", r"\<<", "c"]
    assert grid.typed() == [["a", r"\<<", "<<"], [r"\^^", r"\\<<", "c"]]


def test_every_text_knows_its_span(tmp_path):
    body = '    notes: [Año, "B: c"]\n    grid: |\n      Die  | A\\|B\n\n      1-6  |   DR  \n'
    [block] = load_pack(write_pack(tmp_path, HEAD + body)).blocks
    lines = (HEAD + body).split("\n")
    places = [
        text.place for text in (block.id, *block.notes, *(c.text for c in block.grid.cells()))
    ]
    assert all(place.end[0] == place.line for place in places)
    spans = [lines[p.line - 1][p.column - 1 : p.end[1] - 1] for p in places]
    assert spans == ["a", "Año", '"B: c"', "Die", "A\\|B", "1-6", "DR"]
