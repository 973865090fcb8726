import codecs
import io
import os
import shutil
import subprocess
import warnings

import pandas as pd
import pytest

from robosim.lab.figures.forecast_figure import Forecasts, forecast_figure
from robosim.lab.reports.page import Page, Section, write_report

RUN = ["run", "--selector", "solo", "--time-limit", 5, "--csv"]
HEAD = codecs.BOM_UTF8 + b"time_s"


def test_a_csv_file_is_marked_as_utf_8_and_keeps_its_mode(robosim, tmp_path):
    path = tmp_path / "private.csv"
    path.touch(0o600)
    assert robosim(*RUN, path, "--force").status == 0
    assert path.stat().st_mode & 0o777 == 0o600
    assert path.read_bytes().startswith(HEAD)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_link_is_written_through(robosim, tmp_path, link):
    (tmp_path / "real.csv").touch()
    link(tmp_path / "real.csv", tmp_path / "link.csv")
    assert robosim(*RUN, tmp_path / "link.csv", "--force").status == 0
    assert (tmp_path / "real.csv").read_bytes().startswith(HEAD)


def test_a_pipe_is_written_through(robosim, tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    with os.fdopen(os.open(tmp_path / "pipe.csv", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert robosim(*RUN, tmp_path / "pipe.csv").status == 0
        assert pipe.read().startswith(HEAD)


def test_an_open_descriptor_is_added_to(robosim, tmp_path):
    (tmp_path / "log").write_bytes(b"earlier\n")
    with (tmp_path / "log").open("ab") as log:
        assert robosim(*RUN, f"/dev/fd/{log.fileno()}").status == 0
    assert (tmp_path / "log").read_bytes().startswith(b"earlier\n" + HEAD)


def picture(title):
    content = io.BytesIO()
    figure = forecast_figure(Forecasts(["a"], [0], [[1]], [(0, 0)], 1, title=title))
    with warnings.catch_warnings(action="error"):
        figure.savefig(content, format="png", dpi=40, bbox_inches="tight")
    return content.getvalue()


def test_chinese_shows_in_a_figure_that_the_user_saves():
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])):
        pytest.skip("needs a Chinese font")
    assert picture("实验") != picture("验实")  # Boxes in place of the characters would be equal.


def test_a_character_that_no_font_has_gives_no_warning():
    assert picture("\U0010fffd")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_tables_compile_and_fit_the_page(tmp_path):
    names = [
        "λ ≥ 0.5",
        "实验一",
        "Zoë Þór Łą 😀",
        "[a]_$&#%{~^\\",
        "W" * 60,
        "eee:explore=0.1:memory=3",
    ]
    wide = pd.DataFrame({f"{name}{n}": names * 9 for n in range(3) for name in names})
    write_report(Page("", [], [Section("", table=wide, name="wide")]), tmp_path)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{tables/wide}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    assert b"Overfull" not in subprocess.check_output(command, cwd=tmp_path)
