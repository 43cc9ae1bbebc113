"""Moved."""

from aidgen.errata.written import entries_yaml

__all__ = ["entries_yaml"]
