import sys

import pytest


@pytest.fixture
def without_ocr(monkeypatch):
    """A PDF with sound text needs no extra, and is read sooner without it."""
    monkeypatch.setitem(sys.modules, "aidgen.intake.read.scan.models", None)
