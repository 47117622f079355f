"""loadings.csv and rows.csv, and what of a table stays out of its site."""

import csv
import json

import numpy as np
import pytest

from build import main
from tests.report.lessons import noise, save


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def built(once):
    def fill(folder):
        values = (noise(1, 80) + noise(3, 80, seed=2) / 2).round(3)
        values[:, 30] = 9, -9, 9
        columns = {
            "sample id": [f"=S{at:03}" for at in range(80)],
            "=a": values[0],
            "b": values[1],
            "c": values[2],
        }
        columns["town"] = ["north", "south"] * 40
        save(folder / "table.csv", columns, (500 + 20 * values[0] + 2 * noise(1, 80, seed=3)[0]).round(4))
        flags = (
            "--data",
            folder / "table.csv",
            "--target",
            "y",
            "--out",
            folder / "site",
            "--private",
            folder / "own",
        )
        assert (
            main([*map(str, flags), "--models=ridge", "--format=html", "--lang=en", "--jobs=1", "--quiet"])
            == 0
        )

    return once("rows and loadings", fill)


def test_the_site_has_every_columns_loadings(built):
    rows = read(built / "site/loadings.csv")
    assert [(row["column"], row["level"]) for row in rows][::2] == [("'=a", ""), ("c", ""), ("town", "south")]
    assert sum(float(row["PC1"]) ** 2 for row in rows) == pytest.approx(1, abs=1e-5)
    assert 'href="loadings.csv"' in (built / "site/en.html").read_text(encoding="utf-8")


def test_the_private_folder_has_each_row_with_its_held_out_prediction(built):
    rows, table = read(built / "own/rows.csv"), read(built / "table.csv")
    assert list(rows[0]) == ["row", "sample id", "y", "predicted", "PC1", "PC2", "T2", "Q", "unusual"]
    assert [(row["row"], row["sample id"]) for row in rows[:2]] == [("2", "'=S000"), ("3", "'=S001")]
    assert [float(row["y"]) for row in rows] == [float(row["y"]) for row in table]
    assert 0.2 < np.median([abs(float(row["y"]) - float(row["predicted"])) for row in rows]) < 3
    unusual = json.loads((built / "site/results.json").read_bytes())["structure"]["unusual"]
    assert unusual[0] == 32 and {int(row["row"]) for row in rows if row["unusual"] == "1"} == set(unusual)
    assert ">32<" in (built / "own/scores-en.svg").read_text(encoding="utf-8")


def test_the_site_holds_no_identifier_and_no_value_of_the_label(built):
    site = "".join(path.read_text(encoding="utf-8") for path in (built / "site").rglob("*") if path.is_file())
    table = read(built / "table.csv")
    assert [row for row in table if row["sample id"] in site or row["y"] in site] == []
