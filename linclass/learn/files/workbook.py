"""Spreadsheets: xlsx, xls and ods."""

import io
import zipfile
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linclass.errors import LinclassError, suggest
from linclass.learn.files.columns import matches
from linclass.learn.files.layout import find_table
from linclass.learn.files.request import Request
from linclass.learn.files.table import MAX_BYTES, Cell, CellTable, Row, check_size, folded, quoted

_MAX_UNPACKED = 3 * MAX_BYTES


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(content: bytes, source: str, sheet: str | None) -> dict[str, list[Row]]:
    """Return the rows of the named sheet, or else of each visible one."""
    try:
        check_unpacked_size(content, source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return {name: _rows(book, name, source) for name in _sheet_names(book, source, sheet)}
    except (CalamineError, zipfile.BadZipFile):
        raise LinclassError(
            f"{source} is not a workbook that linclass can read: it may be damaged, locked with "
            "a password, or another kind of file.",
            "Save the data again as xlsx or CSV.",
        ) from None


def check_unpacked_size(content: bytes, source: str) -> None:
    if content.startswith(b"PK"):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if size > _MAX_UNPACKED:
            raise LinclassError(
                f"{source} unpacks to more than the limit of {_MAX_UNPACKED // 10**6} MB.",
                "Save a sample of its rows as a new file.",
            )


def _sheet_names(book: CalamineWorkbook, source: str, sheet: str | None) -> list[str]:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if sheet is None:
        return [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    names = [each.name for each in sheets]
    if found := [name for name in names if folded(name) == folded(sheet)]:
        return found[:1]
    raise LinclassError(f"{source} has no sheet '{sheet}'.", suggest(sheet, names))


def _rows(book: CalamineWorkbook, name: str, source: str) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(source, sheet.height - 1, sheet.height * sheet.width)
    top = sheet.start[0] + 1 if sheet.start else 1
    rows: list[Any] = sheet.to_python(preserve_errors=True)
    return [(number, list(map(_cell, row))) for number, row in enumerate(rows, top)]


def _cell(value: Any) -> Cell:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return str(value).strip()


def only_table(sheets: dict[str, list[Row]], source: str, request: Request) -> CellTable:
    """Return the one table that has data and the columns that were asked for."""
    tables, faults = {}, []
    for name, rows in sorted(sheets.items(), key=lambda sheet: -len(sheet[1])):
        try:
            tables[name] = find_table(rows, source, request)
        except LinclassError as fault:
            faults.append(fault)
    if not tables:
        raise (
            faults[0] if faults else LinclassError(f"{source} has no visible sheet.", "Unhide one.")
        )
    fitting = [
        name
        for name, table in tables.items()
        if all(matches(table, each) for each in request.columns)
    ]
    if len(names := fitting or list(tables)) > 1:
        raise LinclassError(
            f"{source} has data on {len(names)} sheets: {quoted(names)}.",
            f'Name one, as in --data "{source}#{names[0]}".',
        )
    return tables[names[0]]
