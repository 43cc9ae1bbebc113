"""Adding entries to a pack's errata, rewording them and taking them out."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aidgen.api.load import load_pack
from aidgen.errata.apply import apply_errata, apply_what_fits, read_date
from aidgen.errata.draft import Entry, drafted, free_id, shared
from aidgen.errata.following import followed
from aidgen.errata.operations import apply_one
from aidgen.errata.quotes import reads
from aidgen.errata.written import entries_yaml
from aidgen.files.locks import locked
from aidgen.files.paths import PathName
from aidgen.findings import NOWHERE, AidgenError, Finding, check_choice, error
from aidgen.model.erratum import Erratum
from aidgen.model.pack import Pack
from aidgen.model.slots import FRONT
from aidgen.pack.edit import YamlFile, editing
from aidgen.pack.find import find_pack, refuse_bundled
from aidgen.pack.read import errata_file, read_pack
from aidgen.pack.validation import validated


@dataclass(frozen=True)
class Amendment:
    """`text` is what was added to `file`."""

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

    `at` is the rest of an address within the block, as a list or as `--at` takes it.
    `keys` are those of an entry, such as `now`;
    its `id`, `was` and `date` are filled in. Raises `AidgenError`, and changes nothing, if the
    entry does not fit.
    """
    place: Entry = {"row": row, "column": column, "under": under, "at": at}
    keys |= {"why": why, "date": keys.get("date") or datetime.date.today()}
    return add_entries(
        pack,
        lambda current: [drafted(current, block, **place, **keys)],
        house_rules=str(keys.get("authority")).lower() == "house",
        dry_run=dry_run,
    )


def add_entries(
    pack: PathName,
    draft: Callable[[Pack], Sequence[Entry]],
    *,
    house_rules: bool = False,
    dry_run: bool = False,
) -> Amendment:
    """Add all the entries that `draft` makes for the corrected pack, or none.

    Those for an item of a list that was decided in the meantime are left out.
    """
    main = find_pack(pack)
    if not dry_run:
        refuse_bundled(main)
    path = errata_file(main)
    # They are drafted under the lock too, since they build on all the entries before them.
    with nullcontext() if dry_run else locked(main.parent):
        amended = original = load_pack(main, edition="original")
        current = apply_errata(original, house_rules=house_rules)
        decided = {erratum.item for erratum in original.errata if erratum.item}
        entries: list[Entry] = []
        try:
            for entry in draft(current):
                if entry.get("item") not in decided:
                    entries.append(_complete(entry, amended))
                    amended = replace(
                        amended, errata=(*amended.errata, validated(Erratum, entries[-1]))
                    )
            apply_errata(amended, house_rules=house_rules)
        except AidgenError as fault:
            raise AidgenError(*(replace(f, place=NOWHERE) for f in fault.findings)) from None
        if not dry_run:
            with editing(path) as file:
                for entry in entries:
                    file.add([], entry)
    warnings: list[Finding] = []
    for erratum in amended.errata[len(original.errata) :]:
        warnings += shared(current, erratum)
        current = apply_one(current, erratum)
    warnings += () if house_rules else _broken_house_rules(amended)
    return Amendment(path, entries_yaml(entries), tuple(warnings))


def reword(pack: PathName, entry: str, **keys: Any) -> None:
    """Give the entry with this id other keys, such as `why` or `now`. `None` takes a key out."""
    with _revising(find_pack(pack)) as (file, written):
        index = _index(written, entry)
        _set_keys(
            file, index, keys | ({"date": read_date(keys["date"])} if keys.get("date") else {})
        )
        _refuse_unsound({key.lower(): value for key, value in file.get([index]).items()})


def withdraw(pack: PathName, *entries: str) -> None:
    """Take out the entries with these ids. A question that one of them settled is open again."""
    with _revising(find_pack(pack)) as (file, written):
        _take_out(file, written, [_index(written, entry) for entry in entries])


@contextmanager
def errata_following(main: Path) -> Iterator[None]:
    """For changing what a pack itself says. Its errata then stay on what they were about."""
    if not errata_file(main).exists():
        yield
        return
    with locked(main.parent):
        before = read_pack(main)
        yield
        revise(main, followed(before, read_pack(main)))


def revise(main: Path, changes: Mapping[int, Mapping[str, Any] | None]) -> None:
    """Give entries other keys, by their indexes. `None` takes an entry or a key out."""
    if changes:
        with _revising(main) as (file, written):
            for index, keys in changes.items():
                _set_keys(file, index, keys or {})
            _take_out(file, written, [index for index, keys in changes.items() if keys is None])


@contextmanager
def _revising(main: Path) -> Iterator[tuple[YamlFile, Pack]]:
    """The errata's file, and the pack as it is written."""
    refuse_bundled(main)
    with locked(main.parent):
        written = read_pack(main)
        with editing(errata_file(main)) as file:
            yield file, written


def _index(pack: Pack, entry: str) -> int:
    ids = [str(erratum.id) for erratum in pack.errata]
    check_choice("entry", entry, ids)
    return ids.index(entry)


def _set_keys(file: YamlFile, index: int, keys: Mapping[str, Any]) -> None:
    for key, value in keys.items():
        if value is not None:
            file.set([index, key], value)
        elif key in map(str.lower, file.get([index])):
            file.remove([index, key])


def _take_out(file: YamlFile, pack: Pack, indexes: Sequence[int]) -> None:
    """An entry with no id goes by its number, which changes; and `settles` may name it so."""
    kept = [(n, erratum) for n, erratum in enumerate(pack.errata) if n not in indexes]
    names = {
        erratum.id: erratum.id if "id" in map(str.lower, file.get([n])) else str(number)
        for number, (n, erratum) in enumerate(kept, 1)
    }
    gone = {pack.errata[n].id for n in indexes}
    for n, erratum in kept:
        settles = [names.get(name, name) for name in erratum.settles if name not in gone]
        if settles != list(erratum.settles):
            _set_keys(file, n, {"settles": settles or None})
    for n in sorted(set(indexes), reverse=True):
        file.remove([n])


def _complete(entry: Entry, pack: Pack) -> Entry:
    taken = [erratum.id for erratum in pack.errata]
    if entry.get("id") in taken:
        mend = "Give another, or leave it out."
        raise AidgenError(error("duplicate-id", f'the id "{entry["id"]}" is taken.', mend=mend))
    _refuse_unsound(entry)
    name = (
        [entry.get("component") or entry.get("kind") or "pack"]
        if entry["at"] == [FRONT]
        else entry["at"]
    )
    full = {"id": free_id(name, taken), "authority": "editorial", **entry}
    if "date" in entry:
        full["date"] = read_date(entry["date"])
    order = Erratum.keys()
    return dict(sorted(full.items(), key=lambda item: (*order, item[0]).index(item[0])))


def _refuse_unsound(entry: Entry) -> None:
    if {"was", "now"} <= entry.keys() and reads(entry["was"], entry["now"]):
        raise AidgenError(error("bad-value", f'it already reads "{entry["now"]}".'))
    if str(entry.get("authority")).lower() == "official" and not entry.get("source"):
        mend = "Give it with --source, so that a reader can look it up."
        raise AidgenError(error("option", "an official entry needs its citation.", mend=mend))


def _broken_house_rules(amended: Pack) -> tuple[Finding, ...]:
    if all(erratum.authority != "house" for erratum in amended.errata):
        return ()
    _, refusals = apply_what_fits(amended, house_rules=True)
    return tuple(
        replace(found, severity="warning", message=f"with --house-rules, {found.message}")
        for refusal in refusals
        for found in refusal.findings
    )
