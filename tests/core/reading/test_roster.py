import pytest

from core.errors import InputError
from core.reading.roster import read_ids
from tests.core.reading.files import save


@pytest.mark.parametrize(
    "text",
    [
        "007\n012\n340\n",
        "id\n007\n012\n340\n\n",
        "Kayıt\n007\n012\n340\n",
        "Veri Madenciliği 2024\n\nÖĞRENCİ NO\n007\n012\n340\n\nToplam: 3\n",
        "Sıra No;Öğrenci No;Ad\n1;007;Ali\n2;012;Can\n3;340;Ece\n",
        "No,Name,Numara\n1,Ali,007\n2,Can,012\n3,Ece,340\n",
        "1,007,Ali\n2,012,Can\n3,340,No\n",
        "007,\n012,Can\n340,Ece\n",
    ],
)
def test_lists_with_and_without_headers(tmp_path, text):
    assert read_ids(save(tmp_path, text)) == ("007", "012", "340")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks(tmp_path, kind):
    rows = [["Class list"], ["Name", "Student ID"], ["Ali", 20240101001.0], ["Can", "007"]]
    assert read_ids(save(tmp_path, rows, kind)) == ("20240101001", "007")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id\n7\n8\n7\n", 'Row 4 repeats the id "7" of row 2'),
        ("id,name\n7,Ali\n,Can\n", "Row 3 has an empty id"),
        ("id\n7\n\n8\n", "Row 3 has an empty id"),
        ("id\n", "no students"),
        ("id\n2.02E+10\n", "rounded"),
        ("Sıra No,Ad\n1,Ali\n2,Can\n", "unclear"),
        ("No,Ad\n1,Ali\n2,Can\n", "unclear"),
        ("ali\ncan\nece\n", "unclear"),
        ("CS101\n007\n012\n", "header or an id"),
        ("Ad,Puan\nAli,70\nCan,80\n", "header or an id"),
        ("Öğrenci No,Student ID\n7,8\n", "could be under"),
        ("\0\1\2", "not a table"),
    ],
)
def test_refusals_name_only_the_roster_flag(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_ids(save(tmp_path, text))
    assert str(refusal.value).startswith("--roster")
    assert " --" not in str(refusal.value)
