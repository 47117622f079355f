import json

import pytest

from core.plain.script import main
from tests.core.tables import EXPECTED

DATA = str(EXPECTED / "subscribers.csv")


def test_the_plain_experiment_prints_the_expected_table(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["experiment.py", DATA])
    main()
    expected = json.loads((EXPECTED / "default.json").read_text())
    _, raw, *first_k = (line.split() for line in capsys.readouterr().out.splitlines())
    for printed, row in zip([raw, *first_k], [expected["raw"], *expected["first_k"]], strict=True):
        assert [*map(float, printed[-2:])] == pytest.approx([row["train"], row["test"]], abs=6e-5)
    assert [row[:2] for row in first_k] == [
        [str(row["k"]), f"{row['share']:.1%}"] for row in expected["first_k"]
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "there is no missing.csv"),
        ([str(EXPECTED / "default.json")], "lacks the supheli and set columns"),
        ([DATA, "--drop", "typo"], "--drop takes some, not all, of ort_tuketim"),
        ([DATA, "--keep", "X,Y,Z"], "--keep takes some of ort_tuketim"),
    ],
)
def test_a_students_slip_gets_a_message(arguments, message, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["experiment.py", *arguments])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert message in capsys.readouterr().err
