"""Adding an entry to a pack's errata."""

import datetime
import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aidgen.api.load import load_pack
from aidgen.errata.apply import apply_errata, apply_what_fits, read_date
from aidgen.errata.draft import address_of, filled_in, free_id, shared
from aidgen.errata.locate import reads
from aidgen.errata.written import entries_yaml
from aidgen.files import PathName, locked, read_bytes, write_files
from aidgen.findings import NOWHERE, AidgenError, Finding, Place, error
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.pack.edit import YamlFile
from aidgen.pack.find import find_pack, is_bundled, pack_id
from aidgen.pack.read import errata_file
from aidgen.pack.validation import validate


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
    main = find_pack(pack)
    if is_bundled(main) and not dry_run:
        mend = f"Take a copy with: aidgen new DIR --from {pack_id(main)}"
        raise AidgenError(error("bundled", f"{pack_id(main)} is part of aidgen.", mend=mend))
    given = {key: value for key, value in keys.items() if value not in (None, False, ())}
    house_rules = str(given.get("authority")).lower() == "house"
    whole_line = bool(at) or any(key in given for key in ("remove", "move", "was"))

    # The entry is drafted under the lock too, since it builds on all those before it.
    with nullcontext() if dry_run else locked(main.parent):
        original = load_pack(main, edition="original")
        current = apply_errata(original, house_rules=house_rules)
        address = [*address_of(current, block, row, column, under, whole_line=whole_line), *at]
        try:
            entry = _complete(filled_in(current, {"at": address, **given, "why": why}), original)
            amended = _with_entry(original, entry)
            apply_errata(amended, house_rules=house_rules)
        except AidgenError as fault:
            raise AidgenError(*(replace(f, place=NOWHERE) for f in fault.findings)) from None
        path = errata_file(main)
        file = YamlFile(read_bytes(path) if path.exists() else b"", path)
        file.add([], entry)
        if not dry_run:
            _write(path, file.data)
    overtaken = () if house_rules else _broken_house_rules(amended)
    return Amendment(
        path, entries_yaml([entry]), (*shared(current, amended.errata[-1]), *overtaken)
    )


def _with_entry(pack: Pack, entry: dict[str, Any]) -> Pack:
    findings: list[Finding] = []
    erratum = validate(Erratum, entry, NOWHERE, findings)
    if erratum is None:
        raise AidgenError(*findings)
    return replace(pack, errata=(*pack.errata, erratum))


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
