"""The order of the work: characters, then layout, then words, then what is left in doubt."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from aidgen.cleaning.corrections import Replay, outcomes
from aidgen.cleaning.doubts import grammar_doubts, open_brackets, varying_terms, wrong_words
from aidgen.cleaning.draft import Cleaned, Correction, Doubt, Draft, Edit
from aidgen.cleaning.foreign import NAMES, UNKNOWN, detect_language, leftovers
from aidgen.cleaning.layout import broken_paragraphs, bullets, hyphenations, mend_characters
from aidgen.cleaning.lexicon import Lexicon, english
from aidgen.cleaning.marks import figure_verdicts, lost_letters, space_verdicts, specks
from aidgen.cleaning.pages import page_furniture
from aidgen.cleaning.scan import Scan, learnt
from aidgen.cleaning.slips import Slip
from aidgen.cleaning.spelling import Candidates, Speller
from aidgen.cleaning.usage import Usage
from aidgen.cleaning.words import Word, words_of
from aidgen.findings import Finding

_EXCERPT = 45


def clean_text(
    text: str,
    *,
    language: str | None = "en",
    glossary: Iterable[str] = (),
    dictionary: Mapping[str, float] | None = None,
    corrections: Sequence[Correction] = (),
) -> Cleaned:
    """Mend the text. With `language=None` the language is told from the text.

    `dictionary` gives words and their shares, as `read_dictionary` does. Without one, only the
    layout of a text that is not English is mended, and `findings` says so.
    """
    draft, replay, terms = Draft(text), Replay(corrections), tuple(glossary)
    replay.on(draft)
    mend_characters(draft)
    language = language or detect_language(draft.text)
    is_english = _base(language) in ("en", "eng", "english")
    lexicon = Lexicon(dictionary or {})
    if is_english:
        lexicon = english().with_words(dictionary) if dictionary else english()

    draft.apply(page_furniture(draft.text))
    draft.apply(hyphenations(draft.text, Usage((), lexicon, terms, is_english).general))
    draft.apply(bullets(draft.text))
    draft.apply(broken_paragraphs(draft.text, english=is_english))
    replay.on(draft)
    if lexicon.shares:
        _mend_words(draft, lexicon, terms, is_english)
    else:
        draft.apply(varying_terms(words_of(draft.text), terms, scanned=False))
    draft.note(open_brackets(draft.text))
    replay.on(draft)

    findings = (*replay.stale(), *(() if lexicon.shares else [_layout_only(language)]))
    doubts = tuple(_doubt(draft, edit) for edit in draft.doubts())
    return Cleaned(draft.text, draft.changes(), doubts, language, findings, tuple(draft.replaced()))


def mend_plain_faults(
    draft: Draft,
    lexicon: Lexicon,
    terms: Sequence[str],
    is_english: bool,
    slips: Mapping[Slip, float],
) -> tuple[list[Word], Usage, Candidates]:
    """Mend what is sure at first sight, and take stock of the words as they then are."""
    words = words_of(draft.text)
    usage = Usage(words, lexicon, terms, is_english)
    candidates = Candidates(usage, slips)
    spelling = Speller(draft.text, usage, candidates).verdicts(words)
    draft.apply(
        chain(
            lost_letters(draft.text, usage),
            leftovers(draft.text, words, usage) if is_english else (),
            specks(draft.text, usage),
            space_verdicts(draft.text, words, usage),
            figure_verdicts(draft.text, words, usage),
            varying_terms(words, terms, scanned=usage.scanned),
            (edit for edit in spelling if not edit.reason),
        )
    )
    words = words_of(draft.text)
    # The noise is judged once: a scan is still a scan when half its faults are mended.
    return words, Usage(words, lexicon, terms, is_english, usage.noise), candidates


def _mend_words(draft: Draft, lexicon: Lexicon, terms: Sequence[str], is_english: bool) -> None:
    words, usage, candidates = mend_plain_faults(draft, lexicon, terms, is_english, learnt().slips)
    # What was unsure is judged again, now that its neighbours are mended.
    draft.apply(
        chain(
            Scan(draft, words, usage, candidates).verdicts() if usage.scanned else (),
            Speller(draft.text, usage, candidates).verdicts(words),
            grammar_doubts(draft.text, words, usage) if is_english else (),
            wrong_words(draft.text, words, usage) if is_english else (),
        )
    )


def _doubt(draft: Draft, edit: Edit) -> Doubt:
    text, start, end = draft.text, edit.start, edit.end
    before = text[max(start - _EXCERPT, 0) : start].rpartition("\n")[2]
    after = text[end : end + _EXCERPT].partition("\n")[0]
    said = (text[start:end], edit.now, edit.kind, edit.reason)
    return Doubt(draft.line(start), *said, before, after, *outcomes(draft, edit))


def _base(language: str) -> str:
    return re.split(r"[-_]", language.strip().lower())[0]


def _layout_only(language: str) -> Finding:
    name = NAMES.get(_base(language), f'in "{language}"')
    message = (
        f"the text is {'not English' if language == UNKNOWN else name}, so only its layout was "
        "mended, and not its spelling."
    )
    mend = "Give a dictionary with --dictionary FILE. If the text is English, say --lang en."
    return Finding("note", "layout-only", message, mend=mend)
