import codecs
import os

import pytest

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
