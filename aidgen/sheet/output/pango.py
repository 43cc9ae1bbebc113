"""How to install Pango, which PDFs need, on this system."""

import shutil
import sys

_INSTALLS = {
    "apt-get": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "zypper": "sudo zypper install libpango-1_0-0",
    "apk": "apk add pango harfbuzz-subset",
}


def pango_mend() -> str:
    if sys.platform == "win32":
        return (
            r"Install MSYS2 from msys2.org into C:\msys64, and in its UCRT64 shell run "
            '"pacman -S mingw-w64-ucrt-x86_64-pango".'
        )
    if sys.platform == "darwin":
        return (
            'Run "brew install pango". If it is installed, set DYLD_FALLBACK_LIBRARY_PATH to '
            "$(brew --prefix)/lib."
        )
    command = next((line for tool, line in _INSTALLS.items() if shutil.which(tool)), None)
    return f'Run "{command}".' if command else "Install Pango with your system's package manager."
