"""Mending a text file."""

import os
import re
from pathlib import Path

from aidgen.cleaning.dictionary import read_dictionary
from aidgen.cleaning.draft import Cleaned, Correction
from aidgen.cleaning.stages import clean_text
from aidgen.files.encodings import decode
from aidgen.files.paths import PathName
from aidgen.files.reading import read_bytes
from aidgen.findings import AidgenError, Place, error
from aidgen.model.text import Text
from aidgen.pack.find import companion, file_in_pack, find_pack, is_bundled, refuse_bundled
from aidgen.pack.glossary import read_glossary, read_terms

_CORRECTIONS = "corrections.yaml"
_DOCUMENTS = (b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")


def clean(
    file: PathName,
    *,
    lang: str | None = None,
    pack: PathName | None = None,
    glossary: PathName | None = None,
    dictionary: PathName | None = None,
    corrections: PathName | None = None,
    encoding: str | None = None,
) -> Cleaned:
    """Mend a text file. The result has its `text`, `changes` and `doubts`; nothing is written.

    The decisions in `corrections` are replayed; by default, those in NAME.corrections.yaml beside
    the file. `pack` lends its glossary and its corrections. `lang` is told from the text.
    `encoding` is that of a file that is not Unicode.
    """
    path = Path(file)
    own = Path(corrections) if corrections else _present(corrections_beside(path))
    text = plain_text(read_bytes(path), path, encoding)
    return clean_with(text, lang, pack, glossary, dictionary, own)


def clean_with(
    text: str,
    lang: str | None,
    pack: PathName | None,
    glossary: PathName | None,
    dictionary: PathName | None,
    corrections: Path | None,
) -> Cleaned:
    terms = read_terms(Path(glossary)) if glossary else ()
    files = [corrections] if corrections else []
    if pack is not None:
        main = find_pack(pack)
        terms += read_glossary(main)
        if theirs := _present(companion(main, _CORRECTIONS)):
            files.append(file_in_pack(main, Text.at(theirs.name, Place(theirs))))
    distinct = {file.resolve(): file for file in files}.values()
    return clean_text(
        text,
        language=lang,
        glossary=terms,
        dictionary=read_dictionary(Path(dictionary)) if dictionary else None,
        corrections=[entry for file in distinct for entry in _decisions(file)],
    )


def plain_text(data: bytes, path: Path | None, encoding: str | None) -> str:
    """The text in these bytes, or an error that says what else they are."""
    if data.startswith(_DOCUMENTS):
        mend = 'Save its text as a plain text file, or make a pack of it with "aidgen import".'
        message = "this is a document or a picture, not plain text."
        raise AidgenError(error("encoding", message, Place(path), mend))
    text = decode(data, path, encoding, option=True)
    if not text.strip():
        raise AidgenError(error("empty", "there is no text here to clean.", Place(path)))
    if len(re.findall(r"[\x01-\x08\x0e-\x1a]", text)) > 2 + len(text) / 50:
        mend = "If it is encrypted or compressed, open it first, and save it as plain text."
        raise AidgenError(error("encoding", "this is not a text file.", Place(path), mend))
    return text


def corrections_beside(file: Path) -> Path:
    return file.parent / f"{file.stem}.corrections.yaml"


def corrections_to_write(file: Path, pack: PathName | None, named: Path | None) -> Path:
    """Where new decisions go: the file named, else the user's own pack, else beside the text."""
    main = None if pack is None else find_pack(pack)
    target = named or corrections_beside(file)
    if not named and main and not is_bundled(main):
        target = companion(main, _CORRECTIONS)
    refuse_bundled(target)
    # A file with no entries, or none at all yet, may still be meant for something else.
    real = Path(os.path.realpath(target))
    if not (real.is_file() and _decisions(real)):
        name, is_empty = real.name.lower(), not real.is_file() or not read_bytes(real).strip()
        is_packs = re.fullmatch(r"(pack|(.*\.)?errata)\.ya?ml", name)
        if is_packs or not (is_empty or name.endswith((".yaml", ".yml"))):
            mend = f"Give --corrections another name, such as {corrections_beside(file).name}."
            message = "this is not a file of corrections, so no decision is saved in it."
            raise AidgenError(error("exists", message, Place(target), mend))
    return target


def _decisions(file: Path) -> tuple[Correction, ...]:
    from aidgen.cleaning.corrections_file import read_corrections

    return read_corrections(file)


def _present(path: Path) -> Path | None:
    return path if os.path.lexists(path) else None
