"""The chances that a proof charts, and the dips that it points out."""

from fractions import Fraction

from aidgen import load_pack
from aidgen.api.resolve import odds
from aidgen.model.table import table_of
from aidgen.proof.chances import series_of, tallies
from tests.helpers import write_pack
from tests.pdfs import pack_of, table

COMBAT = {"rows": {"dice": "1d6"}, "columns": "odds"}


def charted(pack, name):
    return list(tallies(pack, table_of(pack.block(name))))


def breaks(pack, name):
    (tally,) = charted(pack, name)
    return {
        (series.name, kind, tally.labels[column])
        for series in series_of(pack.block(name), tally)
        for kind, columns in (("dip", series.dips), ("flat", series.stalls))
        for column in columns
    }


def own(tmp_path, grid, **keys):
    return load_pack(write_pack(tmp_path, pack_of(table("t", grid, **keys))))


def test_guadalajara_dips_at_4_to_1_and_nowhere_else():
    pack = load_pack("guadalajara")
    assert breaks(pack, "combat") == {("A2", "dip", "4:1"), ("D1 or more", "flat", "4:1")}
    assert breaks(pack, "barrage") == set()
    assert charted(pack, "air-points") == charted(pack, "terrain") == []


def test_the_chart_has_the_chances_that_odds_gives():
    pack = load_pack("brunete")
    (tally,) = charted(pack, "combat")
    assert len(tally.labels) == 8
    assert list(tally.columns) == [odds(pack, "combat", column=c).odds for c in tally.labels]


def test_a_dip_is_found_with_no_key_and_no_tints(tmp_path):
    grid = """
        Die | 4:1 | 3:1 | 2:1 | 1:1 | 1:2
        1-2 | DR  | AE  | AR  | AE  | AE
        3-4 | DE  | DR  | DR  | AR  | AE
        5-6 | DE  | DE  | DE  | DR  | AR
    """
    assert breaks(own(tmp_path, grid, **COMBAT), "t") == {("AE", "dip", "3:1")}


def test_a_roll_that_no_row_covers_keeps_its_share(tmp_path):
    grid = """
        Die | 1:1 | 2:1
        1-3 | AR  | DR
        5-6 | DR  | DE
    """
    (tally,) = charted(own(tmp_path, grid, **COMBAT), "t")
    assert tally.columns[0] == {
        "AR": Fraction(1, 2),
        "(not on the table)": Fraction(1, 6),
        "DR": Fraction(1, 3),
    }


def test_odds_in_the_rows_are_charted_by_row(tmp_path):
    grid = """
        Odds | 1-2 | 3-6
        1:1  | AR  | DR
        2:1  | DR  | DE
    """
    (tally,) = charted(own(tmp_path, grid, rows="odds", columns={"dice": "1d6"}), "t")
    assert (tally.noun, tally.labels) == ("row", ("1:1", "2:1"))
    assert tally.columns[1] == {"DR": Fraction(1, 3), "DE": Fraction(2, 3)}


def test_a_result_and_its_note_are_no_combat_table(tmp_path):
    grid = """
        Die | Points | Note
        1-3 | 1      | Slow
        4-6 | 2      | Quick
    """
    assert charted(own(tmp_path, grid, rows={"dice": "1d6"}), "t") == []
