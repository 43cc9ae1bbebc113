"""Moved."""

from aidgen.intake.recover.sheet import sheet_parts

__all__ = ["sheet_parts"]
