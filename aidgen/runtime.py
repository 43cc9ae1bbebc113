"""Tuning the interpreter, for a process that is aidgen's own. The Python API never does this."""

import atexit
import gc
import os
import signal
import sys

# Ctrl+C, a request to end, and a closed terminal or, on Windows, Ctrl+Break.
STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    STOP_SIGNALS.append(signal.SIGBREAK)
else:
    STOP_SIGNALS.append(signal.SIGHUP)

_own_process = False


def favour_speed() -> None:
    """Imports and layout make millions of objects that live on; scanning them is wasted time."""
    global _own_process
    _own_process = True
    gc.set_threshold(500_000, 3, 3)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # or it reads every installed package's list
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy's idle threads spin
    atexit.register(gc.freeze)


def tidy() -> None:
    """Between builds: free the last one's pages, and never again scan what outlived it."""
    if _own_process:
        gc.collect()
        gc.freeze()


def is_own_process() -> bool:
    return _own_process
