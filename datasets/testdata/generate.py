"""Writes the files in written/, so that each reader is tested against another program's output.

Run it in this folder. It needs NumPy, SciPy, pandas, openpyxl, XlsxWriter and Octave.
"""

import os
import subprocess

import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse
import xlsxwriter

X = np.array([[1, -20], [2, 300], [4, 50], [8, 7]], dtype=float)
y = np.array([2.5, -0.125, np.nan, 1e30])
frame = pd.DataFrame({
    "day": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-02-29", "2025-01-01"]),
    "who": ['A "B", C', "größe", "x", None], "a": X[:, 0], "b": X[:, 1].astype(int), "y": y,
})


def matlab() -> None:
    scipy.io.savemat("plain.mat", {"X": X, "y": y[:, None]})
    scipy.io.savemat("compressed.mat", {"y": y, "X": X.astype(np.int16)}, do_compression=True)
    scipy.io.savemat("turned.mat", {"X": X.T.astype(np.float32), "y": y})
    scipy.io.savemat("mixed.mat", {
        "about": "text", "Xtest": X[:3] + 1, "ytest": y[:3], "X": X, "y": y, "m": 4, "weights": np.arange(4),
        "cube": np.ones((2, 2, 2)), "z": X * 1j, "holes": scipy.sparse.eye(3).tocsc(), "options": {"alpha": 0.1},
    }, do_compression=True)
    scipy.io.savemat("level4.mat", {"X": X, "y": y}, format="4")


def octave() -> None:
    subprocess.run(["octave", "--no-init-file", "--quiet", "--eval", """
        save_header_format_string("# Created by Octave");
        X = [1 -20; 2 300; 4 50; 8 7]; y = [2.5; -0.125; NA; 1e30];
        save octave.txt X y; save -zip octave.txt.gz X y; save -v6 octave6.mat X y; save -v7 octave7.mat X y;
        X = int32(X); c = {1, "a"; {2}, [1 2]}; s.X = [9; 9; 9; 9]; s.y = "no";
        k = 2; f = @(x) k * x; words = ["ab"; "cd"];
        global r; r = 0:0.1:0.3; b = [true; false; true; true];
        save octave-mixed.txt c s f X words r b y; save -binary octave.bin X y;
    """], check=True)


def numpy() -> None:
    table = np.column_stack([X, y])
    np.save("rows.npy", table)
    np.save("columns.npy", np.asfortranarray(table).astype(">f8"))
    with open("version3.npy", "wb") as file:
        np.lib.format.write_array(file, table, version=(3, 0))
    np.save("inputs.npy", X.astype(np.int16))
    np.save("targets.npy", y)
    np.save("objects.npy", table.astype(object))
    np.save("cube.npy", np.ones((2, 2, 2)))


def pandas() -> None:
    for orient in ["records", "columns", "index", "split", "values"]:
        frame.to_json(f"{orient}.json", orient=orient)
    frame.to_json("table.json", orient="table", index=False, indent=1)
    frame.to_json("lines.json.gz", orient="records", lines=True, date_format="iso")
    frame.set_index("day")[["y"]].to_json("series.json")
    frame.to_csv("frame.csv", index=False)
    for engine in ["openpyxl", "xlsxwriter"]:
        frame.to_excel(f"{engine}.xlsx", index=False, engine=engine)


def formulas() -> None:
    """XlsxWriter saves 0 as the value of every formula."""
    with xlsxwriter.Workbook("zeros.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["a", "b", "y"])
        for row, inputs in enumerate(X, 1):
            sheet.write_row(row, 0, [*inputs, f"=2*A{row + 1}"])


os.chdir("written")
for write in [matlab, octave, numpy, pandas, formulas]:
    write()
