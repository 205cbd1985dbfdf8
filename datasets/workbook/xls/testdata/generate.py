"""Writes xlwt.xls, so that the reader is tested against another program's output."""
from datetime import datetime

import xlwt

book = xlwt.Workbook()
book.add_sheet("Cover").write(0, 0, "Nothing here")

data = book.add_sheet("Data")
date = xlwt.easyxf(num_format_str="d-mmm-yy")
metres = xlwt.easyxf(num_format_str='0.0 "m";[Red]0.0')
for column, name in enumerate(["on", "größe", "身高", "ok"]):
    data.write(1, column, name)
rows = [
    (datetime(2024, 1, 31), -1, 3, True),
    (datetime(2024, 2, 1, 12), 2.5, None, False),
    (datetime(2024, 2, 2), 0.1, 1e12, None),
]
for row, cells in enumerate(rows, 2):
    for column, cell in enumerate(cells):
        if cell is not None:
            data.write(row, column, cell, metres if column else date)
data.row(3).set_cell_error(2, "#DIV/0!")

# Enough text for the shared strings to run on through CONTINUE records.
words = book.add_sheet("Words")
for row in range(12):
    words.write(row, 0, str(row) + "é語"[row % 2] * 1000)

book.save("xlwt.xls")
