"""Summary tables as files that a spreadsheet opens."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:  # Explore draws its first charts without pandas.
    from pandas import DataFrame


def write_csv(table: "DataFrame", file: BinaryIO) -> None:
    content = table.to_csv(index=False, lineterminator="\n", float_format="%.15g")
    file.write(content.encode("utf-8" if content.isascii() else "utf-8-sig"))  # Excel needs the mark.


def write_workbook(sheets: Mapping[str, "DataFrame"], file: BinaryIO) -> None:
    """One sheet for each table, by name. Text stays text, even if it looks like a formula or a link."""
    import pandas as pd

    options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    book_bytes = io.BytesIO()  # XlsxWriter would hide a full disk behind an error of its own.
    with pd.ExcelWriter(book_bytes, engine="xlsxwriter", engine_kwargs={"options": options}) as book:
        for name, table in sheets.items():
            table.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            book.sheets[name].autofit()
    file.write(book_bytes.getvalue())
