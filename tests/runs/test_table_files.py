import io

import openpyxl
import pandas as pd

from war.runs import table_files


def test_a_csv_is_marked_for_excel_only_if_it_needs_to_be():
    table_files.write_csv(pd.DataFrame({"Turns": [0.1 + 0.2]}), plain := io.BytesIO())
    table_files.write_csv(pd.DataFrame({"±": [1]}), marked := io.BytesIO())
    assert (plain.getvalue(), marked.getvalue()) == (b"Turns\n0.3\n", b"\xef\xbb\xbf\xc2\xb1\n1\n")


def test_text_stays_text_in_a_workbook():
    table_files.write_workbook({"Sheet": pd.DataFrame({"Name": ["=1+1"]})}, file := io.BytesIO())
    cell = openpyxl.load_workbook(file)["Sheet"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
