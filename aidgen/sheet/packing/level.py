"""Moved."""

from aidgen.sheet.packing.flow import Placed

__all__ = ["Placed"]
