"""Every sign of prose prints, unless it is markup that a person would mean as such."""

import random
import re
from contextlib import suppress

import pytest
from markdown_it import MarkdownIt

from aidgen import AidgenError, build, load_pack
from aidgen.model.prose import Span, parse_line, parse_prose
from aidgen.model.text import Text
from aidgen.sheet.content import typography, writer
from tests.helpers import write_pack
from tests.pdfs import pack_of, printed, text_of

MISREAD_BY_MARKDOWN = [
    "Use (*) first, then (*) again.",
    "Elite (*) and guard (**) units; a (*) result is ignored.",
    "Results marked '*' are rerolled, but '*' only once.",
    "Cost is (A+B)*(C+D)*(E)",
    "2*3*4",
    "2**3**4",
    "*/* and -*/-*",
    "*Infantry only: DE**",
    "*Cost is 2*3",
    "Turn (__) of (__)",
    r"Losses are 1\- or -\(2)",
]
SIGNS = [
    *MISREAD_BY_MARKDOWN,
    *("(*1) and (2*)", "*Halved in mud. Treat as D1*", "*- retreat, as in 2*"),
    "Results marked '*' or '**' are rerolled.",
    "Cost is (A+B)*2 plus (C+D)*3.",
    *("1*/2*", "D1* or D2*", "DR** and DE**", "*Infantry only; **Armor only", "a_b_c", "[*] [*]"),
    *("*Infantry: D1* or D2*", "*Infantry; **Armor; see DR* and DE**", "(*, **)", "50%*/25%*"),
    *("Name ____ Turn __/__", "**/**", r"Att\Def", "`a` &amp; <b> [1](2) 2^3^", "“*” or “*”"),
]
STYLED = {
    "**bold** and *italic* and _this_": "<b>bold</b> and <i>italic</i> and <i>this</i>",
    "(**bold**) **Elite:** **+1**/**+2**": "(<b>bold</b>) <b>Elite:</b> <b>+1</b>/<b>+2</b>",
    "**2**d6, **A**ttack, *Panzer*s": "<b>2</b>d6, <b>A</b>ttack, <i>Panzer</i>s",
    "**†** *(optional)* *See 12.3*": "<b>†</b> <i>(optional)</i> <i>See 12.3</i>",
    "***both*** **a *b***": "<b><i>both</i></b> <b>a </b><b><i>b</i></b>",
    "**DR*** and **D1* result**": "<b>DR</b>* and <b>D1* result</b>",
    "**Roll 1D6** for each D1*": "<b>Roll 1D6</b> for each D1*",
    "*Retreat* on D1*": "<i>Retreat</i> on D1*",
    "これは**重要**です": "これは<b>重要</b>です",
    r"\*a\* \_b\_ \\ !\[c](d) **\***": r"*a* _b_ \ ![c](d) <b>*</b>",
}


def tagged(spans):
    texts = (f"<i>{s.text}</i>" if s.italic else s.text for s in spans)
    return "".join(f"<b>{t}</b>" if s.bold else t for s, t in zip(spans, texts, strict=True))


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    block = {"id": "a", "title": "A", "text": "{n}{e}", "values": {"n": "2*", "e": ""}}
    pack = load_pack(write_pack(tmp_path_factory.mktemp("marks"), pack_of(block)))
    return writer.Writer(pack, writer.Labels(pack), block=pack.blocks[0])


@pytest.mark.parametrize("text", SIGNS)
def test_footnotes_products_and_blanks_are_not_markup(text):
    assert parse_line(text) == (Span(text),)


@pytest.mark.parametrize("text", STYLED)
def test_markup_that_is_meant_is_obeyed(write, text):
    assert tagged(parse_line(text)) == tagged(write.line(Text(text))) == STYLED[text]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("## Roll #\n### Steps ###", ["Roll #", "Steps"]),
        ("+ 1 in woods\n- 1 in mud", ["+ 1 in woods", "- 1 in mud"]),
        ("- 1 step\n- 2 hexes", ["• 1 step", "• 2 hexes"]),
        ("a. **+1** to hit\nb. Miss", ["a. +1 to hit", "b. Miss"]),
        ("Roll\n     a. one\n     b. two", ["Roll a. one b. two"]),
        ("\\- one\n\n1\\. two", ["- one", "1. two"]),
    ],
)
def test_lists_and_headings_keep_their_signs(write, text, lines):
    paragraphs = write.prose(Text(text))
    texts = (
        " ".join("".join(r.text for r in runs) for runs in (p.marker, p.runs)) for p in paragraphs
    )
    assert [line.strip() for line in texts] == lines


def test_any_mix_of_signs_and_markup_prints_as_it_was_meant(write):
    signs = [
        *("(*)", "(**)", "'*'", "2*3", "(a+b)*2", "a_b", "____", "#", "#2", "2^3", "^^", "[1]"),
        *(r"a\b", r"1\-", "`x`", "&lt;", "<b>", "<", "&", "*", "**", "_", "DR**", "1*/2*", "D1*"),
    ]
    meant = {f"{m}{word}{m}": f"<{tag}>{word}</{tag}>" for word in ("go", "+1", "Elite:", "(x)")
             for m, tag in (("**", "b"), ("*", "i"))} | {r"\*": "*"}  # fmt: skip
    dice = random.Random(1)
    for _ in range(1500):
        words = ["If", *dice.choices([*signs, *meant], k=dice.randint(1, 8))]
        text, wanted = " ".join(words), " ".join(meant.get(word, word) for word in words)
        [paragraph] = write.prose(Text(text))
        assert tagged(paragraph.runs) == tagged(write.line(Text(text))) == wanted


@pytest.mark.parametrize("count", [2500, pytest.param(40_000, marks=pytest.mark.long)])
def test_the_parser_and_the_read_back_agree_on_any_heap_of_marks(write, count):
    pieces = [
        *"***__#^[](){}\\`&<!/'\"-+.,\n   aaD1",
        "**",
        "**",
        "## ",
        "- ",
        "1. ",
        "a) ",
        "\n\n",
    ]
    pieces += ["{n}", "{e}", "![](woods)", "x1/2", "<=3", "    "]
    dice, refused = random.Random(2), []
    for _ in range(count):
        text = Text("".join(dice.choices(pieces, k=dice.randint(1, 14))))
        try:
            write.prose(text), write.line(text)
        except AidgenError as fault:
            refused += [str(f) for f in fault.findings if f.code == "lost"]
    assert refused == []


def as_markdown(text):
    spans, styles = [], []
    for token in MarkdownIt("zero").enable(["emphasis", "escape"]).parseInline(text)[0].children:
        styles += [token.tag] * (token.nesting == 1)
        with suppress(ValueError):
            styles.remove(token.nesting == -1 and token.tag)
        spans.append(Span(token.content, "strong" in styles, "em" in styles))
    return spans


@pytest.mark.parametrize("text", MISREAD_BY_MARKDOWN)
def test_the_read_back_refuses_what_plain_markdown_would_print(write, monkeypatch, text):
    monkeypatch.setattr(writer, "parse_line", as_markdown)
    with pytest.raises(AidgenError, match=r"error\[lost\].*would print as"):
        write.line(Text(text))


@pytest.mark.parametrize("kind", ["pdf", "html"])
@pytest.mark.parametrize("sign", "*#^[\\&")
def test_a_sign_that_is_dropped_on_the_way_stops_the_build(tmp_path, monkeypatch, kind, sign):
    signs = typography.signs
    monkeypatch.setattr(typography, "signs", lambda text: signs(text).replace(sign, ""))
    pack = write_pack(tmp_path, pack_of({"id": "a", "title": "A", "text": f"See {sign} here"}))
    with pytest.raises(AidgenError, match=re.escape('would print as "See here"')):
        build(pack, tmp_path, format=kind)


def test_every_star_reaches_the_sheet_and_the_page(tmp_path):
    notes = MISREAD_BY_MARKDOWN
    block = {"id": "a", "title": "A", "notes": notes}
    sheet = text_of(printed(tmp_path, pack_of(block), strict=True))
    assert [note for note in notes if note not in sheet] == []
    [page] = build(tmp_path / "game", tmp_path, format="html")
    assert "Use (*) first, then (*) again." in page.read_text()


def test_a_picture_keeps_its_name():
    [paragraph] = parse_prose("![a [tank]](<art/my_tank_(2).png> 'Tank') ![](my%20gun.png)")
    assert [s.picture for s in paragraph.spans] == ["art/my_tank_(2).png", None, "my gun.png"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("both units' hexes", "both units’ hexes"),
        ("count 'hits' twice", "count 'hits' twice"),
        ("within 6' of it", "within 6' of it"),
        ("45-47\xa0mm", "45–47\xa0mm"),
        ("<=\xa03", "≤\xa03"),
    ],
)
def test_a_sign_is_changed_only_where_it_can_mean_nothing_else(typed, shown):
    assert typography.words(typed) == shown
