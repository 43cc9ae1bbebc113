import gc
import os
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from tests.browser import browser, page  # noqa: F401

# As the command does. A layout makes millions of objects, and collecting them takes a quarter more.
gc.set_threshold(500_000, 3, 3)
# Many tests start aidgen anew, and each would compile its templates again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Never by the clock, which would fail a sound test on a busy machine.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", settings.get_profile("untimed"), derandomize=True)
settings.register_profile("long", settings.get_profile("untimed"), max_examples=20_000)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="module")
def tidy():
    """The editor collects garbage after each drawing, and would go through all that is loaded."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test sees another's builds, or the user's."""
    monkeypatch.setenv(
        "XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "caches" / uuid4().hex)
    )
