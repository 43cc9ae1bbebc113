"""Which pages the user chose."""

from pathlib import Path

from aidgen.intake.read.request import Pages, Request

__all__ = ["Pages", "chosen_pages"]


def chosen_pages(pages: Pages, count: int, path: Path) -> list[int]:
    return Request(pages).chosen(count, path)
