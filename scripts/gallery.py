"""Redraw the pictures in docs/images/. Run it with `make gallery`."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

import aidgen
from aidgen.pack.find import ICONS, SWATCHES

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP, DESK = 12, (214, 216, 220)

# Each picture's pack, the pages to show counted over all its files, and the options of its build.
GALLERY: dict[str, tuple[str, slice, dict[str, Any]]] = {
    "guadalajara": ("guadalajara", slice(2), {"dpi": 100}),
    "brunete": ("brunete", slice(2), {}),
    "madrid-ebro": ("madrid-ebro", slice(2), {}),
    "north-africa": ("north-africa", slice(2), {}),
    "ink-odds": ("guadalajara", slice(2), {"theme": "ink", "odds": True}),
    "large": ("brunete", slice(3), {"theme": "large", "lang": "es", "dpi": 45}),
    "cards": ("madrid-ebro", slice(2, 4), {"dpi": 55}),
    "booklet": ("north-africa", slice(1), {"booklet": True, "bleed": "3mm"}),
}


def side_by_side(paths: list[Path]) -> Image.Image:
    pages = [Image.open(path).convert("RGB") for path in paths]
    width = sum(page.width + GAP for page in pages) + GAP
    desk = Image.new("RGB", (width, pages[0].height + 2 * GAP), DESK)
    for number, page in enumerate(pages):
        desk.paste(page, (GAP + number * (page.width + GAP), GAP))
    return desk


def built_in(pictures: Path, across: int, folder: Path) -> Image.Image:
    """Each picture beside its name, in order down the columns."""
    names = [file.stem for file in pictures.glob("*.svg")]
    names.sort(key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(2), name))
    down = -(-len(names) // across)
    rows = [(names[start::down] + [""] * across)[:across] for start in range(down)]
    block = {
        "id": "all",
        "title": pictures.name.title(),
        "header": 0,
        "grid": rows,
        "pictures": {n: n for n in names},
    }
    pack = folder / f"{pictures.name}.yaml"
    pack.write_text(json.dumps({"title": "Swatches", "blocks": [block]}))
    page = Image.open(aidgen.build(pack, folder, format="png", dpi=90)[0]).convert("RGB")
    body = page.crop((0, page.height // 12, page.width, page.height * 19 // 20))
    return body.crop(ImageChops.invert(body).getbbox())


def diagrams(folder: Path) -> Image.Image:
    manual = (IMAGES.parent / "diagrams.md").read_text("utf-8")
    blocks = "".join(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL))
    pack = folder / "diagrams.yaml"
    pack.write_text(f"title: Diagrams\nblocks:\n{blocks}", "utf-8")
    return side_by_side(aidgen.build(pack, folder, format="png", dpi=100))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        pictures = {
            "swatches": built_in(SWATCHES, 4, Path(folder)),
            "icons": built_in(ICONS, 5, Path(folder)),
            "diagrams": diagrams(Path(folder)),
        }
        for name, (pack, pages, options) in GALLERY.items():
            options.setdefault("dpi", 70)
            paths = aidgen.build(pack, folder, format="png", **options)
            pictures[name] = side_by_side(paths[pages])
    for name, picture in pictures.items():
        # The default method would spend no colours on the small swatches.
        few = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        few.save(IMAGES / f"{name}.png", optimize=True)
        print(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
