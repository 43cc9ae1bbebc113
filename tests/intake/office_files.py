"""Small office files, as the parts of their archives."""

import io
from zipfile import ZipFile

import openpyxl
from PIL import Image


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(rows, merged=(), formats=None, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merge_cells(area)
    for cell, form in (formats or {}).items():
        book.active[cell].number_format = form
    change(book.active)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def png(colour="green", size=(24, 24)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def word_run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def word_paragraph(content):
    """Of runs, or of a plain text."""
    return f"<w:p>{content if content.startswith('<') else word_run(content)}</w:p>"


def word_grid(rows):
    def cell(content):
        is_whole = content.startswith(("<w:p>", "<w:tcPr>", "<w:tbl>"))
        return f"<w:tc>{content if is_whole else word_paragraph(content)}</w:tc>"

    return (
        "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"
    )


def word_file(body, files=None, **parts):
    spaces = " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("w", "m", "a", "r", "mc"))
    parts["document"] = f"<w:body>{body}</w:body>"
    xml = {f"word/{n}.xml": f"<w:{n} {spaces}>{xml}</w:{n}>" for n, xml in parts.items()}
    return zipped(xml | (files or {}))


def word_table(rows, **parts):
    return word_file(word_grid(rows), **parts)


def open_document(body, styles="", files=None):
    """`body` is a `text` or a `spreadsheet` element."""
    spaces = " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("o", "s", "t", "x", "d"))
    content = f"<o:automatic-styles>{styles}</o:automatic-styles><o:body>{body}</o:body>"
    xml = f"<o:document-content {spaces}>{content}</o:document-content>"
    return zipped({"content.xml": xml} | (files or {}))


def _ods():
    def cell(text, span=""):
        span = span and f't:number-{span}-spanned="2"'
        return f"<t:table-cell {span}><x:p>{text}</x:p></t:table-cell>"

    covered, blank = "<t:covered-table-cell/>", '<t:table-cell t:number-columns-repeated="16000"/>'
    rows = [
        cell("Die", "rows") + cell("Odds", "columns") + covered,
        covered + cell("1:2") + cell("1:1"),
        cell("1-3") + cell("Halted", "columns") + covered,
        cell("4-6") + cell("DR¹") + cell("DE"),
    ]
    space = 'xmlns:{}="urn:oasis:names:tc:opendocument:xmlns:{}:1.0"'.format
    return (
        f"<o:document-content {space('o', 'office')} {space('t', 'table')} {space('x', 'text')}>"
        '<o:body><o:spreadsheet><t:table t:name="Assault">'
        + "".join(f"<t:table-row>{row}{blank}</t:table-row>" for row in rows)
        + f'<t:table-row t:number-rows-repeated="1000000">{blank}</t:table-row>'
        "</t:table></o:spreadsheet></o:body></o:document-content>"
    )


def _docx():
    def cell(text, properties="", more=""):
        paragraph = f"<w:p><w:r><w:t>{text}</w:t></w:r>{more}</w:p>"
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph}</w:tc>"

    wide = '<w:gridSpan w:val="2"/>'
    one = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
    rows = [
        cell("Die", '<w:vMerge w:val="restart"/>') + cell("Odds", wide),
        cell("", "<w:vMerge/>") + cell("1:2") + cell("1:1"),
        cell("1-3") + cell("Halted", wide),
        cell("4-6") + cell("DR", more=one) + cell("DE"),
    ]
    return (
        '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
        '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Assault</w:t></w:r></w:p>'
        f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
        "<w:p><w:r><w:t>DE = Defender eliminated</w:t></w:r></w:p></w:body></w:document>"
    )


ODS = {"content.xml": _ods()}
DOCX = {"word/document.xml": _docx()}
ODT = {
    "content.xml": _ods()
    .replace("<o:spreadsheet>", '<o:text><x:h x:outline-level="1">Assault</x:h>')
    .replace("</o:spreadsheet>", "<x:list><x:p>DE = Defender eliminated</x:p></x:list></o:text>")
}
