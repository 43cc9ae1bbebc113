from contextlib import nullcontext

import pytest

from aidgen.editor import work
from aidgen.sheet.output.pdf import printer
from tests.editor.editing import running
from tests.editor.tables import one_table  # noqa: F401


@pytest.fixture(scope="session")
def one_printer():
    with printer() as ask:
        yield ask


@pytest.fixture
def editor(tmp_path, monkeypatch, one_printer):
    """The editor on `tmp_path`, where `write_pack(tmp_path, ...)` makes the pack "game".

    All its long work goes to one process, which cannot be cancelled. `running` starts one for each.
    """
    monkeypatch.setattr(work, "printer", lambda: nullcontext(one_printer))
    with running(tmp_path) as started:
        yield started
