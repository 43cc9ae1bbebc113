import pytest

from tests.editor.editing import running
from tests.editor.tables import one_table  # noqa: F401


@pytest.fixture
def editor(tmp_path):
    """The editor on `tmp_path`, where `write_pack(tmp_path, ...)` makes the pack "game"."""
    with running(tmp_path) as started:
        yield started
