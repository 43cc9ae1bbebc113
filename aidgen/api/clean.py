"""Mending a text file."""

import os
import re
from pathlib import Path

from aidgen.clean import Cleaned, clean_text
from aidgen.clean.corrections import read_corrections
from aidgen.clean.dictionary import read_dictionary
from aidgen.files import PathName, decode, read_bytes
from aidgen.findings import AidgenError, Place, error
from aidgen.model.text import Text
from aidgen.pack.find import file_in_pack, find_pack, is_bundled, is_single_file, yaml_named
from aidgen.pack.glossary import read_glossary, read_terms

_DOCUMENTS = (b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf")


def clean(
    file: PathName,
    *,
    lang: str | None = None,
    pack: PathName | None = None,
    glossary: PathName | None = None,
    dictionary: PathName | None = None,
    corrections: PathName | None = None,
) -> Cleaned:
    """Mend a text file. The result has its `text`, `changes` and `doubts`; nothing is written.

    The decisions in `corrections` are replayed; by default, those in NAME.corrections.yaml beside
    the file. `pack` lends its glossary and its corrections. `lang` is told from the text.
    """
    path = Path(file)
    own = Path(corrections) if corrections else _present(corrections_beside(path))
    text = plain_text(read_bytes(path), path)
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
        terms += read_glossary(main.parent)
        if theirs := _present(_corrections_of(main)):
            files.append(file_in_pack(main.parent, Text.at(theirs.name, Place(theirs))))
    distinct = {file.resolve(): file for file in files}.values()
    return clean_text(
        text,
        language=lang,
        glossary=terms,
        dictionary=read_dictionary(Path(dictionary)) if dictionary else None,
        corrections=[entry for file in distinct for entry in read_corrections(file)],
    )


def plain_text(data: bytes, path: Path | None) -> str:
    """The text in these bytes, or an error that says what else they are."""
    if data.startswith(_DOCUMENTS):
        mend = 'Save its text as a plain text file, or make a pack of it with "aidgen import".'
        message = "this is a document or a picture, not plain text."
        raise AidgenError(error("encoding", message, Place(path), mend))
    text = decode(data, path)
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
    ours = _corrections_of(main) if main and not is_bundled(main) else corrections_beside(file)
    if is_bundled(target := named or ours):
        message = "this file belongs to a bundled pack, which is never written to."
        mend = 'Take a copy with "aidgen new DIR --from PACK", or name a file with --corrections.'
        raise AidgenError(error("bundled", message, Place(target), mend))
    return target


def _corrections_of(main: Path) -> Path:
    if is_single_file(main):
        return corrections_beside(main)
    return yaml_named(main.parent, "corrections") or main.with_name("corrections.yaml")


def _present(path: Path) -> Path | None:
    return path if os.path.lexists(path) else None
