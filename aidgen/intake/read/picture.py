"""Scans and photos."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import cast

from PIL import Image, ImageOps, ImageStat

from aidgen.findings import AidgenError, Finding, Place, error
from aidgen.intake.document import Where
from aidgen.intake.limits import MAX_PIXELS, TooLarge
from aidgen.intake.read.page import Page, Rect
from aidgen.intake.read.request import Request

MAX_SIDE = 5000
_HEIC = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def ocr_missing(path: Path) -> Finding | None:
    try:
        import_module("aidgen.intake.read.scan.models").model_file()
    except ImportError as fault:
        return _needs_extra(path, fault)
    return None


def _needs_extra(path: Path, fault: ImportError) -> Finding:
    message = f"reading a scan or a photo needs aidgen's OCR extra ({fault})."
    mend = 'Install aidgen[ocr]: in the folder that aidgen came from, pip install ".[ocr]"'
    return error("no-ocr", message, Place(path), mend)


def read_picture(path: Path, data: bytes, request: Request) -> Iterator[Page]:
    numbers = request.chosen(picture_count(path, data), path)
    for number in numbers:
        image = upright(path, data, number)
        if missing := ocr_missing(path):
            raise AidgenError(missing)
        yield scanned_page(image, number, numbers, request)


def picture_count(path: Path, data: bytes) -> int:
    with _opened(path, data) as file:
        return getattr(file, "n_frames", 1) if file.format == "TIFF" else 1


def upright(path: Path, data: bytes, number: int) -> Image.Image:
    with _opened(path, data, number) as file:
        return _on_paper(file)


def scanned_page(image: Image.Image, number: int, numbers: Sequence[int], request: Request) -> Page:
    """Page `number` by OCR. `numbers` are all that are being read."""
    from aidgen.intake.read.scan.reader import read_scan

    def advance(done: float, whole: float) -> None:
        if request.progress:
            request.progress(numbers.index(number) + done / whole, len(numbers))

    page = read_scan(image, areas_on(image.size, number, request), advance)
    page.where = Where(page=number)
    return page


def areas_on(size: tuple[int, int], number: int, request: Request) -> list[Rect]:
    """The areas that the user gave for a page, in the pixels of its picture."""
    across, down = size[0] / 100, size[1] / 100
    return [
        Rect(area.left * across, area.top * down, area.right * across, area.bottom * down)
        for area in request.areas
        if area.page == number
    ]


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> TooLarge:
    message = f"a picture here has more than {MAX_PIXELS // 10**6} million pixels."
    return TooLarge(message, "Scan it at 300 dpi.")


@contextmanager
def _opened(path: Path, data: bytes, page: int = 1) -> Iterator[Image.Image]:
    if data[8:12] in _HEIC:
        try:
            import_module("pi_heif").register_heif_opener()
        except ImportError as fault:
            raise AidgenError(_needs_extra(path, fault)) from None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as file:
            file.seek(page - 1)
            check_pixels(*file.size)
            yield file
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError, RuntimeError):
        message, mend = "this picture is damaged or cut short.", "Fetch, scan or save it again."
        raise AidgenError(error("damaged", message, Place(path), mend)) from None


def _is_light_print(picture: Image.Image) -> bool:
    """A picture that was made for a dark page may have no ground of its own."""
    if picture.mode != "RGBA":
        return False
    alpha = picture.getchannel("A")
    shown = ImageStat.Stat(picture.convert("L"), alpha)
    return 0 < shown.count[0] < alpha.width * alpha.height / 3 and shown.extrema[0][0] > 128


def _on_paper(picture: Image.Image) -> Image.Image:
    """The picture the right way up, in 8-bit colour, on a ground, and no larger than is of use."""
    across, down = map(float, picture.info.get("dpi", (1, 1)))
    if across > 0 and 0.25 < down / across < 0.8:  # a fax has half as many lines as columns
        picture = picture.resize((picture.width, round(picture.height * across / down)))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode[0] in "IF":
        # A scanner may fill only 12 of 16 bits, and floats may end at 1.
        deep = picture.convert("F")
        most = max(cast("float", deep.getextrema()[1]), 1e-6)
        picture = deep.point(lambda level: level * (255 / most))
    if picture.mode not in ("L", "RGB") or picture.has_transparency_data:
        plain = "L" if picture.mode in ("1", "F") else "RGB"
        picture = picture.convert("RGBA" if picture.has_transparency_data else plain)
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    paper = Image.new("RGB", picture.size, "black" if _is_light_print(picture) else "white")
    paper.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    return paper
