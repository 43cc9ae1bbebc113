"""Characters that the fonts lack, and the fonts of this computer that have them."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from aidgen.findings import AidgenError, Finding, Place, error
from aidgen.sheet.content.paras import Para
from aidgen.sheet.measure.fonts import Face, Fonts
from aidgen.translation.labels import base_code

MOST_LACKING = 8  # characters that are reported one by one


def lacking_glyphs(fonts: Fonts, paras: Iterable[Para]) -> Iterator[Finding]:
    seen = {" ", "\n"}
    lacking: dict[str, Place] = {}
    for para in paras:
        for character in sorted(set(para.text) - seen):
            seen.add(character)
            if unicodedata.bidirectional(character) in ("R", "AL"):
                message = "right-to-left text cannot be printed yet: 12+ would come out as +12."
                yield error("right-to-left", message, _place_of(character, para))
                return
            if not fonts.has(character):
                lacking[character] = _place_of(character, para)
    if lacking:
        yield from _with_mends(lacking)


def installed_faces(signs: set[str], language: str) -> Iterator[Face]:
    """This computer's fonts, the fittest for these signs first. Fontconfig comes with Pango."""
    import subprocess

    codes = " ".join(f"{ord(sign):x}" for sign in sorted(signs))
    pattern = f"sans:lang={base_code(language)}:charset={codes}"
    form = "%{index} %{color} %{outline} %{file}\n"
    try:
        listed = subprocess.run(["fc-match", "-s", "-f", form, pattern], capture_output=True)
    except OSError:
        return
    # Of a collection, a sheet uses the first font.
    usable = b"0 False True "
    for line in listed.stdout.splitlines():
        if line.startswith(usable):
            name = line.removeprefix(usable)
            # On Windows it answers in the old code page.
            path = name.decode("mbcs", "replace") if sys.platform == "win32" else os.fsdecode(name)
            face = Face("", Path(path))
            with suppress(AidgenError):
                if face.is_sound():
                    yield face


def _place_of(character: str, para: Para) -> Place:
    for text in para.sources:
        if (index := text.shown.find(character)) >= 0:
            return text.place.below(text.shown.count("\n", 0, index))
    return para.place


def _with_mends(lacking: dict[str, Place]) -> Iterator[Finding]:
    """Each with a font that would serve. A whole script that is lacking is said once."""
    signs = set(lacking)
    # Kana tell Japanese from Chinese, whose fonts draw the same characters differently.
    language = "ja" if any("ぁ" <= sign <= "ヿ" for sign in signs) else "zh"
    serving: dict[str, Path] = {}
    for face in installed_faces(signs, language):
        if own := set(filter(face.glyph, signs)):
            # One font for all is better than the fittest for some.
            serving = dict.fromkeys(own, face.file) | ({} if own == signs else serving)
            if own == signs:
                break
    groups: dict[Path | None, list[str]] = {}
    for sign in lacking:
        groups.setdefault(serving.get(sign), []).append(sign)
    for file, group in groups.items():
        mend = (
            "Use another character; or copy a font that has it into the pack, and add "
            '"fonts: [name.ttf]" to pack.yaml; or build with --font FILE.'
        )
        if file:
            mend = (
                f'A font of this computer would serve: add --font "{file}"; or copy it into the '
                f'pack, and add "fonts: [{file.name}]" to pack.yaml.'
            )
        is_script = len(group) > MOST_LACKING
        more = f", or {len(group) - 1} others" * is_script
        for sign in group[:1] if is_script else group:
            name = f"U+{ord(sign):04X} {unicodedata.name(sign, '')}".strip()
            shown = f'"{sign}" ' if sign.isprintable() else ""
            message = f"no font has the character {shown}({name}){more}."
            yield error("missing-glyph", message, lacking[sign], mend)
