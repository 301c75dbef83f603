"""The smallest workbooks that a reader accepts, built from rows of cells."""

import io
import struct
import zipfile
from datetime import date
from html import escape

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def xlsx(sheets):
    """Each sheet is a list of rows, or the XML inside its sheetData."""
    numbered = list(enumerate(sheets, 1))
    listed = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _ in numbered
    )
    root = f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    return zipped(
        {
            "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}">{root}</Relationships>',
            "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
            f"<sheets>{listed}</sheets></workbook>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
        }
        | {f"xl/worksheets/sheet{n}.xml": _xlsx_sheet(sheets[name]) for n, name in numbered}
    )


def _xlsx_sheet(rows):
    if not isinstance(rows, str):
        rows = "".join(
            f'<row r="{r}">'
            + "".join(_xlsx_cell(f"{chr(65 + c)}{r}", cell) for c, cell in enumerate(row))
            + "</row>"
            for r, row in enumerate(rows, 1)
        )
    return f'<worksheet xmlns="{_MAIN}"><sheetData>{rows}</sheetData></worksheet>'


def _xlsx_cell(place, cell):
    if cell is None:
        return f'<c r="{place}"/>'
    if isinstance(cell, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
    if isinstance(cell, date):
        return f'<c r="{place}" s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>'
    return f'<c r="{place}"><v>{cell}</v></c>'


def ods(sheets):
    """Each sheet is a list of rows, or the XML inside its table."""
    tables = "".join(
        f'<table:table table:name="{name}">{_ods_rows(rows)}</table:table>'
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


def _ods_rows(rows):
    if isinstance(rows, str):
        return rows
    return "".join(
        f"<table:table-row>{''.join(map(ods_cell, row or [None]))}</table:table-row>"
        for row in rows
    )


def ods_cell(cell):
    kind, key = "float", "value"
    if isinstance(cell, str | date):
        kind = "string" if isinstance(cell, str) else "date"
        key = f"{kind}-value"
    value = "" if cell is None else f' office:value-type="{kind}" office:{key}="{cell}"'
    return f"<table:table-cell{value}/>"


def xls(sheets):
    """BIFF8 records inside a compound file. Dates are written as text."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 0, 0, 0))

    def cell_record(r, c, cell):
        place = struct.pack("<HHH", r, c, 0)
        if isinstance(cell, int | float):
            return record(0x203, place + struct.pack("<d", cell))
        text = str(cell)
        return record(0x204, place + struct.pack("<HB", len(text), 1) + text.encode("utf-16-le"))

    def entry(name, offset):
        return record(0x85, struct.pack("<IHBB", offset, 0, len(name), 0) + name.encode())

    offset = len(begin(5)) + sum(len(entry(name, 0)) for name in sheets) + len(record(0xA))
    head, body = begin(5), b""
    for name, rows in sheets.items():
        head += entry(name, offset + len(body))
        cells = [(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]
        body += begin(0x10) + b"".join(cell_record(*at) for at in cells if at[2] is not None)
        body += record(0xA)
    return _compound_file((head + record(0xA) + body).ljust(4096, b"\0"))


def _compound_file(stream):
    """Sector 0 is the allocation table, 1 the directory, and 2 to 9 the stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, child, start, size):
        encoded = (name + "\0").encode("utf-16-le")
        return struct.pack(
            "<64sHBBIII36xIQ", encoded, len(encoded), kind, 1, free, free, child, start, size
        )

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    chain = struct.pack("<10I", 0xFFFFFFFD, end, *range(3, 10), end)
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, len(stream))
    return (
        header.ljust(512, b"\xff")
        + chain.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream
    )
