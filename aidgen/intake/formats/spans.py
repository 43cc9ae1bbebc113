"""Moved."""

from aidgen.intake.read.spans import Spanning, laid_out, span_count

__all__ = ["Spanning", "laid_out", "span_count"]
