"""Opening a workbook or a document, which is a ZIP archive of XML, only if it is of a sane size."""

import io
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from aidgen.findings import AidgenError, Place, error

MAX_PARTS = 10_000
MAX_UNPACKED_BYTES = 30_000_000
MAX_PICTURE_BYTES = 300_000_000
MAX_ELEMENTS = 600_000
MAX_MERGED_CELLS = 100_000
MAX_ROW = 1_048_576  # a spreadsheet's last

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|BM|RIFF|\x01\0\0\0|\xd7\xcd\xc6")
_AREA = re.compile(
    rb"""(?:mergeCell|hyperlink)\s[^<>]{0,2000}?\bref\s*=\s*["']"""
    rb"\$?([A-Z]{0,3})\$?(\d{0,9}):\$?([A-Z]{0,3})\$?(\d{0,9})",
    re.I,
)
_FAR_ROW = re.compile(rb"""[<:]row\s[^<>]{0,2000}?\br\s*=\s*["'](\d{7,20})""")


def open_archive(data: bytes, path: Path) -> ZipFile:
    """Raises `AidgenError` if it is too large, and what `zipfile` raises if it is damaged."""

    def refusal(message: str) -> AidgenError:
        mend = "Copy the tables to a new file."
        return AidgenError(error("too-large", message, Place(path), mend))

    if data.count(b"PK\x01\x02") > MAX_PARTS:
        raise refusal(f"this file has more than {MAX_PARTS:,} parts.")
    archive = ZipFile(io.BytesIO(data))
    size = pictures = elements = merged = 0
    for entry in archive.infolist():
        if entry.flag_bits & 1:
            continue  # encrypted, so that no reader will unpack it
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 0x60:
            raise BadZipFile("no office program packs its files so")
        with archive.open(entry) as part:
            # A name can lie, and so the content must agree with it.
            start = part.read(8)
            if re.search("media/|Pictures/", entry.filename) and _PICTURE.match(start):
                if (pictures := pictures + entry.file_size) > MAX_PICTURE_BYTES:
                    raise refusal(
                        f"this file has over {MAX_PICTURE_BYTES // 10**6} MB of pictures."
                    )
                continue
            if (size := size + entry.file_size) > MAX_UNPACKED_BYTES:
                raise refusal(f"this file unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
            xml = (start + part.read()).replace(b"\0", b"")  # UTF-16 is searched as well
        if b"<!ENTITY" in xml and not entry.filename.endswith(".svg"):
            raise refusal("this file defines XML entities, which can expand without end.")
        if (elements := elements + xml.count(b"<") - xml.count(b"</")) > MAX_ELEMENTS:
            raise refusal(f"this file has more than {MAX_ELEMENTS:,} XML elements.")
        if (merged := merged + sum(map(_cells_in, _AREA.finditer(xml)))) > MAX_MERGED_CELLS:
            raise refusal(f"this file merges more than {MAX_MERGED_CELLS:,} cells.")
        if any(int(row) > MAX_ROW for row in _FAR_ROW.findall(xml)):
            raise refusal(f"this file has more than {MAX_ROW:,} rows.")
    return archive


def _cells_in(area: re.Match[bytes]) -> int:
    """A workbook's reader makes an object of each cell in an area such as `A1:XFD9999`."""

    def column(letters: bytes) -> int:
        return sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters.upper())))

    wide = column(area[3] or b"XFD") - column(area[1] or b"A")
    high = int(area[4] or MAX_ROW) - int(area[2] or 1)
    return (abs(wide) + 1) * (abs(high) + 1)
