"""Moved; see the modules that these come from."""

from aidgen.sheet.content.paras import BOLD, HEAVY, REGULAR, Para, Run, Runs

__all__ = ["BOLD", "HEAVY", "REGULAR", "Panel", "Para", "Run", "Runs"]

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aidgen.sheet.panels import Panel
else:
    Panel = object
