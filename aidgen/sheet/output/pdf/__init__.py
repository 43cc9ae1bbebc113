"""The one adapter to WeasyPrint. It reads no file or address, and its complaints are kept.

It leans on private names, which is why pyproject.toml allows one version. Most of those uses are
short cuts, which save time or memory and change no page. `AIDGEN_SHORTCUTS=off` turns them off.
"""

from aidgen.sheet.output.pdf.ahead import loading_ahead, printer, where_loaded
from aidgen.sheet.output.pdf.drawing import Assets, Drawn, Rect, print_flowing
from aidgen.sheet.output.pdf.leaves import KeptPages, print_leaves
from aidgen.sheet.output.pdf.library import has_subsetter, library_paths, pango_version

__all__ = [
    "Assets",
    "Drawn",
    "KeptPages",
    "Rect",
    "has_subsetter",
    "library_paths",
    "loading_ahead",
    "pango_version",
    "print_flowing",
    "print_leaves",
    "printer",
    "where_loaded",
]
