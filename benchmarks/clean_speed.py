"""Time `aidgen clean` on 10,000 and on 100,000 words, in CPU seconds.

    python benchmarks/clean_speed.py FILE...

The files are joined into one text. If that is too short it is repeated with fresh slips, since
the same slips over again would be answered from a cache.
"""

import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from aidgen.cleaning.stages import clean_text

SLIPS = {"e": "c", "m": "rn", "l": "i", "t": "f", "h": "b", "n": "u", "a": "s", "r": "", "o": "e"}


def text_of(prose: str, words: int) -> str:
    """About one word in twenty gets a slip."""
    dice = random.Random(words)
    text = "".join(islice(cycle(re.findall(r"\S+\s*", prose + "\n")), words))
    return "".join(SLIPS[c] if c in SLIPS and dice.random() < 0.018 else c for c in text)


def command_seconds(text: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        file.write_text(text, encoding="utf-8")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(
            [sys.executable, "-m", "aidgen", "clean", file], capture_output=True, check=True
        )
        return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def loaded_seconds(text: str) -> float:
    before = time.process_time()
    clean_text(text)
    return time.process_time() - before


def main(files: list[str]) -> None:
    prose = "\n".join(Path(file).read_text(encoding="utf-8") for file in files)
    clean_text(text_of(prose, 1000))
    short, long = text_of(prose, 10_000), text_of(prose, 100_000)
    for name, seconds in ("the command", command_seconds), ("word lists loaded", loaded_seconds):
        few, many = seconds(short), seconds(long)
        print(f"{name}: {few:.1f} s and {many:.1f} s, {many / few:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1:])
