import pytest

from core.errors import InputError
from core.reading.roster import Person, read_roster
from tests.core.reading.files import CASES, TURKISH_WORDS, save


def read_ids(path, id_column=None, keep_rows=False):
    return tuple(read_roster(path, id_column, keep_rows)[0])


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
        "007,Ali\n012\n340\n",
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
        ("id,name\n,Can\n7,Ali\n", "Row 2 has an empty id"),
        ("id\n7\n\n8\n", "Row 3 has an empty id"),
        ("id,name\n7,Ali\n```\n", "Row 3 has an empty id"),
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
def test_refusals_name_only_the_rosters_flags(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_ids(save(tmp_path, text))
    assert str(refusal.value).startswith("--roster")
    assert " --" not in str(refusal.value).replace(" --id-column", "")


def test_a_student_is_not_taken_for_a_row_of_means(tmp_path):
    assert read_ids(CASES / "roster-last-name.csv") == ("1001", "1002", "1003")
    assert read_ids(save(tmp_path, "Ad;Soyad;No\nAli;Er;712\nToplam;Can;348\n")) == ("712", "348")
    assert read_ids(save(tmp_path, "Name\nAli Er\nEce\nMean Student\n")) == ("Ali Er", "Ece", "Mean Student")
    assert read_ids(save(tmp_path, "Ad;No\nAli;7\nEce;48\nToplam;2\n")) == ("7", "48")
    assert read_ids(save(tmp_path, "Name,ID\nAli,998\nEce,999\nSum Lee,1000\n")) == ("998", "999", "1000")


def test_a_skipped_row_is_told_and_can_be_kept(tmp_path):
    path = save(tmp_path, "Ad;Öğrenci No\nAli;712\nEce;348\nToplam öğrenci;2\n")
    ids, (note,) = read_roster(path, None, False)
    assert list(ids) == ["712", "348"]
    assert "Row 4 was skipped" in note and "--keep-rows" in note
    assert read_ids(path, keep_rows=True) == ("712", "348", "2")


@pytest.mark.parametrize(
    ("name", "ids", "skipped"),
    [
        ("sum", ["ab123", "cd456", "sum.li"], 0),
        ("floats", ["20241001", "20241002", "20241003"], 0),
        ("gradebook", ["20270001", "20270002", "20270003"], 3),
        ("canvas", ["20260101", "20260102", "20260103"], 2),
    ],
)
def test_every_student_is_found(name, ids, skipped):
    found, told = read_roster(CASES / f"roster-{name}.csv", None, False)
    assert (list(found), len(told)) == (ids, skipped)


@pytest.mark.parametrize("last", ["mean_x", "total7", "sum-li", "sum@örnek.org", "Mean Sok,msok"])
def test_a_login_is_no_total(tmp_path, last):
    text = "name,id\nAli,ab123\nEce,cd456\n" if "," in last else "id\nab123\ncd456\n"
    assert read_ids(save(tmp_path, text + last))[-1] == last.split(",")[-1]


def test_a_last_id_with_a_space_is_refused_as_it_would_be_higher_up():
    with pytest.raises(InputError, match='Row 4: "CS 1003" does not look like an id'):
        read_ids(CASES / "roster-spaced.csv")


def test_limits(tmp_path):
    assert len(read_ids(save(tmp_path, "\n".join(map(str, range(1000, 21_000)))))) == 20_000
    with pytest.raises(InputError, match="more than 20,000 students"):
        read_ids(save(tmp_path, "\n".join(map(str, range(1000, 21_001)))))
    with pytest.raises(InputError, match="Row 3 has an id of more than 100 characters"):
        read_ids(save(tmp_path, "id\n7\n" + "8" * 101))


def test_id_column_names_the_ids(tmp_path):
    path = save(tmp_path, "Güz 2024\nÖğrenci No;Kullanıcı\n7;ali\n8;ece\n")
    assert read_ids(path, "KULLANICI") == ("ali", "ece")
    with pytest.raises(InputError, match=r'--id-column: there is no column "kulanıcı".*"Kullanıcı"'):
        read_ids(path, "kulanıcı")


@pytest.mark.parametrize("word", TURKISH_WORDS)
def test_turkish_windows_lists(tmp_path, word):
    path = save(tmp_path, f"Ad;No\n{word};712\nAli;348\n", encoding="cp1254")
    ids, (note,) = read_roster(path, None, False)
    assert list(ids) == ["712", "348"]
    assert "Turkish Windows" in note and word in note


def test_canvas_gives_its_own_numbers_only_when_asked_or_to_a_class_that_has_them(tmp_path):
    path = CASES / "roster-canvas.csv"
    assert read_ids(path, "ID")[0] == next(iter(read_roster(path, None, False, ["5107"])[0])) == "5100"
    with pytest.raises(InputError, match="--id-column"):
        read_ids(save(tmp_path, "Student,ID,SIS User ID,SIS Login ID\nAda,5100,,ada\nCan,5107,,can\n"))


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("Sıra No;Öğrenci No;Adı Soyadı;Dil\n1;712;Ayşe Işık;en", Person("Ayşe Işık", language="en")),
        ("Soyadı;Adı;Öğrenci No;E-posta\nIşık;Ayşe;712;a@x.org", Person("Ayşe Işık", "a@x.org")),
        ("First name,Last name,ID number,Email address\nAda,Er,712,a@x.org", Person("Ada Er", "a@x.org")),
        ('Student,ID,SIS User ID,Section\n"Er, Ada",5,712,A', Person("Er, Ada")),
        ("712,Ada Er\n348,Can Ak", Person("Ada Er")),
        ("id,Course name,Section\n712,Data,A", Person()),
    ],
)
def test_what_a_roster_says_of_a_student_is_kept(tmp_path, text, person):
    assert read_roster(save(tmp_path, text), None, False)[0]["712"] == person
