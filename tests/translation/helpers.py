"""A small game, and a translator who works with polib, which is not the reader that aidgen uses."""

import polib

from aidgen import load_pack
from aidgen.model.prose import fill_values
from tests.helpers import run, write_pack

GAME = """
    title: Salt Road
    blocks:
      - id: combat
        title: Combat
        rows: {kind: roll, dice: 2d6}
        columns: {kind: odds}
        grid: |
          Roll      | 1:1  | 1.5:1 | 3:1
          4 or less | A2   | A1    | -
          5-9       | A1r1 | DR    | D1
          10+       | DR   | D1r2  | D2
        legend:
          "A#": "The attacker loses # steps."
          "D#": "The defender loses # steps."
          "r#": "Then retreats # hexes."
          DR: The defender retreats.
        modifiers:
          - {id: armor, roll: +1, when: Attacker has armor}
        notes:
          - Engineers add +2 against a fort.
          - In a town, treat DR as D1.
      - id: terrain
        title: Terrain
        grid: |
          Terrain | Cost | Damage
          Clear   | 1 MP | D
          Road    | 0.5  | -
          Woods   | 2 MP | 1d6
        legend: {D: Damaged.}
        notes: [A truck has 8 MP., Mud costs 1 MP more.]
      - id: supply
        title: Supply
        values: {reach: 5}
        text: |
          A unit is **in supply** within {reach} hexes of a road.

          1. Trace supply.
          2. Mark each unit that has none.
"""
SUPPLY = (
    "A unit is **in supply** within {reach} hexes of a road.\n\n"
    "1. Trace supply.\n2. Mark each unit that has none."
)


def game(folder, text=GAME, **files):
    return write_pack(folder, text, **files)


def po_of(pack, lang="es"):
    return polib.pofile(str(pack / "locale" / f"{lang}.po"))


def entry(po, source):
    return next(e for e in po if e.msgid == source)


def translated(pack, words=None, lang="es", *options):
    """Run translate and fill in the file: `words` by context or by source, and the rest copied."""
    result = run("translate", pack, "--lang", lang, *options)
    assert result.exit_code == 0, result.output
    po, words = po_of(pack, lang), words or {}
    assert set(words) <= {name for e in po for name in (e.msgctxt, e.msgid)}
    for e in po:
        if e.fuzzy and e.tcomment.startswith("Suggestion"):
            e.msgstr, e.flags, e.tcomment = "", [], ""
        e.msgstr = words.get(e.msgctxt, words.get(e.msgid, e.msgstr or e.msgid))
    po.save()
    return pack


def edit(pack, was, now, name="pack.yaml"):
    text = (pack / name).read_text(encoding="utf-8")
    assert was in text
    (pack / name).write_text(text.replace(was, now), encoding="utf-8")


def grid(pack, block, lang="es", **options):
    rows = load_pack(pack, lang=lang, **options).block(block).grid.rows
    return [" | ".join(cell.text.shown for cell in row) for row in rows]


def prose(pack, block, lang="es", **options):
    loaded = load_pack(pack, lang=lang, **options)
    return fill_values(loaded.block(block).text.shown, loaded.values(loaded.block(block)))


def warned(pack, lang="es", **options):
    return [f.code for f in load_pack(pack, lang=lang, **options).warnings]


def line_of(finding):
    return finding.file.read_text(encoding="utf-8").split("\n")[finding.line - 1]


def note_pack(note, language="en"):
    return (
        f"title: Game\nlanguage: {language}\nblocks:\n- id: b\n  title: Rules\n"
        f"  values: {{n: 3}}\n  notes:\n  - >-\n    {note}\n"
    )


def with_note(folder, source, translation, lang, language="en"):
    return translated(game(folder, note_pack(source, language)), {source: translation}, lang)
