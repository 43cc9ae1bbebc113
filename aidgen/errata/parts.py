"""Moved."""

from aidgen.errata.lines import Line
from aidgen.model.slots import fields, value_of

__all__ = ["Line", "fields", "value_of"]
