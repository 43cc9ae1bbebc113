"""Adding an entry to a pack's errata."""

import datetime
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from aidgen.api.load import load_pack
from aidgen.errata.apply import apply_errata, apply_what_fits, read_date
from aidgen.errata.draft import address_of, filled_in, free_id, shared
from aidgen.errata.file import entries_yaml, with_entry
from aidgen.errata.locate import reads
from aidgen.files import PathName, read_bytes, write_files
from aidgen.findings import NOWHERE, AidgenError, Finding, Place, error, raise_errors
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.pack.find import is_bundled
from aidgen.pack.read import errata_file
from aidgen.pack.validation import validate
from aidgen.pack.yaml_tree import read_tree


@dataclass(frozen=True)
class Amendment:
    """`text` is the entry as it stands in `file`."""

    file: Path
    text: str
    warnings: tuple[Finding, ...] = ()


def amend(
    pack: PathName,
    block: str,
    *,
    why: str,
    row: str | None = None,
    column: str | None = None,
    under: str | None = None,
    at: Sequence[str] = (),
    dry_run: bool = False,
    **keys: Any,
) -> Amendment:
    """Add an entry to the pack's errata.yaml, and leave the rest of that file as it was.

    `at` is the rest of an address within the block. `keys` are those of an entry, such as `now`;
    its `id`, `was` and `date` are filled in. Raises `AidgenError`, and changes nothing, if the
    entry does not fit.
    """
    original = load_pack(pack, edition="original")
    if is_bundled(original.file) and not dry_run:
        mend = f"Take a copy with: aidgen new DIR --from {original.id}"
        raise AidgenError(error("bundled", f"{original.id} is part of aidgen.", mend=mend))
    given = {key: value for key, value in keys.items() if value not in (None, False, ())}
    is_house = str(given.get("authority")).lower() == "house"
    current = apply_errata(original, house_rules=is_house)

    whole_line = bool(at) or any(key in given for key in ("remove", "move", "was"))
    address = [*address_of(current, block, row, column, under, whole_line=whole_line), *at]
    try:
        entry = filled_in(current, {"at": address, **given, "why": why})
        entry = _complete(entry, original)
        findings: list[Finding] = []
        erratum = validate(Erratum, entry, NOWHERE, findings)
        raise_errors(findings)
        assert erratum is not None
        amended = replace(original, errata=(*original.errata, erratum))
        apply_errata(amended, house_rules=is_house)
    except AidgenError as fault:
        raise AidgenError(*(replace(f, place=NOWHERE) for f in fault.findings)) from None

    file = errata_file(original.file)
    data = with_entry(read_bytes(file) if file.exists() else b"", entry, file)
    _read_back(data, file, amended)
    if not dry_run:
        _write(file, data)
    warnings = (*shared(current, erratum), *(() if is_house else _broken_house_rules(amended)))
    return Amendment(file, entries_yaml([entry]), warnings)


def _complete(entry: dict[str, Any], pack: Pack) -> dict[str, Any]:
    taken = [erratum.id for erratum in pack.errata]
    if entry.get("id") in taken:
        mend = "Give another, or leave it out."
        raise AidgenError(error("duplicate-id", f'the id "{entry["id"]}" is taken.', mend=mend))
    if "now" in entry and reads(entry["was"], entry["now"]):
        raise AidgenError(error("bad-value", f'it already reads "{entry["now"]}".'))
    if str(entry.get("authority")).lower() == "official" and not entry.get("source"):
        mend = "Give it with --source, so that a reader can look it up."
        raise AidgenError(error("option", "an official entry needs its citation.", mend=mend))
    full = {"id": free_id(entry["at"], taken), "authority": "editorial", **entry}
    full["date"] = read_date(entry.get("date", datetime.date.today()))
    order = Erratum.keys()
    return dict(sorted(full.items(), key=lambda item: (*order, item[0]).index(item[0])))


def _read_back(data: bytes, file: Path, amended: Pack) -> None:
    """Nothing is written until the new file is seen to hold the entries that it should."""
    findings: list[Finding] = []
    with TemporaryDirectory() as folder, suppress(AidgenError):
        draft = Path(folder, file.name)
        draft.write_bytes(data)
        tree = read_tree(draft, findings)
        if isinstance(tree, list) and len(tree) == len(amended.errata):
            last = validate(Erratum, tree[-1], NOWHERE, findings)
            if last and last.model_dump(warnings=False) == amended.errata[-1].model_dump(
                warnings=False
            ):
                return
    mend = 'Begin each entry of the file with "- ", or add this one by hand.'
    raise AidgenError(error("unwritable", "an entry cannot be added here.", Place(file), mend))


def _write(file: Path, data: bytes) -> None:
    target = file.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise AidgenError(error("unwritable", "this file is read-only.", Place(file)))
    write_files({target: data})


def _broken_house_rules(amended: Pack) -> tuple[Finding, ...]:
    if all(erratum.authority != "house" for erratum in amended.errata):
        return ()
    _, refusals = apply_what_fits(amended, house_rules=True)
    return tuple(
        replace(found, severity="warning", message=f"with --house-rules, {found.message}")
        for refusal in refusals
        for found in refusal.findings
    )
