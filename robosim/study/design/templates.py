"""The protocols that a new study starts from."""

from importlib.resources import files
from pathlib import Path

from robosim.errors import InputError
from robosim.files.disk import check_writable, write_atomically
from robosim.files.names import match_name
from robosim.lab.tables import made_folder
from robosim.study.design.protocol import PROTOCOL

TEMPLATES = ("paper", "bystander", "block-dilemma")


def write_template(folder: Path, name: str) -> Path:
    template = f"{match_name(name, TEMPLATES, 'template')}.toml"
    path = made_folder(folder) / PROTOCOL
    if path.exists():
        raise InputError(
            f"{folder}: already holds a study; edit its {PROTOCOL}, or name a new folder"
        )
    check_writable(path)
    write_atomically(path, (files("robosim_scenarios") / "studies" / template).read_bytes())
    return path
