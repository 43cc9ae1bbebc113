"""Real processes that race."""

import subprocess
import sys


def at_once(imports, work, names):
    """Runs `work` in a process for each of the names, all let go when all have their imports."""
    script = f"import sys\n{imports}\nname = sys.argv[1]\nprint(flush=True), input()\n{work}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    runs = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in names]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
        run.stdin.flush()
    for run in runs:
        run.communicate()
    assert [run.returncode for run in runs] == [0] * len(runs)
