import numpy as np
import pytest

from core.errors import InputError
from tests.core.reading.files import column, left_out, read, save

HEAD = "@relation t\n@attribute x numeric\n@attribute y {a,b}\n@data\n"


@pytest.mark.parametrize("quote", ["'", '"'])
def test_quotes_comments_and_every_kind_of_attribute(tmp_path, quote):
    head = """% Ali's
        @RELATION\tmy table
        @ATTRIBUTE 'net gelir' INTEGER % in lira
        @attribute\tnot\tstring
        @attribute 'the code' { '01', '1', 'NA' }
        @attribute day date 'yyyy-MM-dd'
        @attribute y{a,b}
        @DATA"""
    rows = """
        1.234, 'a, 5%',01,2024-01-31, a % it's so
        % a comment
        ?,'it\\'s',1,?,b%so
        2,?,NA,2024-02-01,a"""
    path = save(tmp_path, (head + rows * 8).replace("'", quote))
    table = read(path, "y", keep=("not", "the code"))
    np.testing.assert_array_equal(column(table, "net gelir").values[:3], [1.234, np.nan, 2])
    assert column(table, "not").levels == ("", "a, 5%", f"it{quote}s")
    assert column(table, "the code").levels == ("01", "1", "NA")
    assert (table.classes, table.source.rows, left_out(table)["day"]) == (("a", "b"), 24, "dates")


def test_no_row_is_taken_for_a_total(tmp_path):
    head = "@relation t\n@attribute kind string\n@attribute x real\n@attribute y {a,b,c}\n@data\n"
    table = read(
        save(tmp_path, head + "p,1.5,a\nq,2.5,b\n" * 10 + "Total,?,c\n"), "y", keep=("kind", "x", "y")
    )
    assert (len(table.labels), table.source.notes) == (21, ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "1,a\n2,c\n", "Line 6 has a value that its @attribute does not list"),
        (HEAD + "1,a\n2,b,3\n", "Line 6 cannot be read as ARFF"),
        (HEAD + "{0 1, 1 b}, {0.5}\n", "Line 5 gives its row the weight 0.5"),
        (HEAD.replace("numeric", "relational"), "Line 2 cannot be read as ARFF"),
        (HEAD.replace("a,b", "a," * 60 + "b c"), "Line 3 cannot be read as ARFF"),
        (HEAD.replace("@data", ""), "cannot be read as ARFF"),
        (
            HEAD.replace("@data", "".join(f"@attribute {at} real\n" for at in range(999)) + "@data")
            + "{}\n" * 26_000,
            "25,000,000 cells",
        ),
    ],
    ids=range(7),
)
def test_refusals_name_the_line(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(save(tmp_path, text), "y")
