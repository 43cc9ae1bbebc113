"""Mending text that a scanner, a PDF or a hurried typist has garbled."""

from aidgen.cleaning.draft import Change, Cleaned, Correction, Doubt
from aidgen.cleaning.foreign import detect_language
from aidgen.cleaning.stages import clean_text

__all__ = ["Change", "Cleaned", "Correction", "Doubt", "clean_text", "detect_language"]
