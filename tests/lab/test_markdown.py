import pandas as pd
import pytest

from robosim.errors import InputError
from robosim.lab.markdown import Passage, markdown_table

BEGIN, END = "<!-- begin times -->", "<!-- end times -->"


def test_a_cell_stays_text():
    table = pd.DataFrame({"Name": ["a|b\n<i>"], "Runs": [3], "Mean": [0.5]})
    assert markdown_table(table).splitlines() == [
        "| Name | Runs | Mean |",
        "|---|--:|--:|",
        r"| a\|b \<i> | 3 | 0.5 |",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_passage_is_replaced(tmp_path, newline):
    def page(*passage):
        return newline.join(["\ufeff# Café", BEGIN, *passage, END, "After"]).encode()

    (path := tmp_path / "page.md").write_bytes(page("old"))
    for _ in range(2):
        Passage(path, "times").write("one\ntwo")
        assert path.read_bytes() == page("", "one", "two", "")


@pytest.mark.parametrize("text", ["", BEGIN, END + BEGIN, (BEGIN + END) * 2])
def test_a_page_without_one_pair_of_markers_is_refused(tmp_path, text):
    (path := tmp_path / "page.md").write_text(text)
    with pytest.raises(InputError, match="once each"):
        Passage(path, "times")
