"""Moved."""

from aidgen.sheet.panels import Measurer

__all__ = ["Measurer"]
