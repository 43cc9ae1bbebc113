"""Moved."""

from aidgen.errata.apply import left_out, read_date

__all__ = ["left_out", "read_date"]
