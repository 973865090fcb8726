"""The pictures of the README, the domains' pages and the tutorial."""

import io
import shutil

from PIL import Image

from tests.docs.pages import DOCS, saved_files
from tests.results.pages import PICTURES, batch, command

STILLS = {
    "table": "run big-table --bystander fully-responsive --at 40",
    "games": "games run block-dilemma --implementation 1 --partner switch --at 14",
    "pursuit": "pursuit run --size 9 --team mixed --seed 3 --at 6",
    "stag-hunt": "stag-hunt run temptation --at 3",
    "junior-high": "junior-high run --society mixed --seed 2 --at 22",
    "forex": "forex run --seed 1 --at 1200",
    "leading": "leading run m4 --rounds 10 --at 4",
    "teaching": "teaching run unlucky-start --at 6",
}


def shrink(path):
    """A palette makes the file much smaller."""
    picture = Image.open(io.BytesIO(path.read_bytes())).convert("RGB")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, 4, dither=Image.Dither.NONE)
    small.save(path, optimize=True)


def gallery(folder):
    for domain, words in STILLS.items():
        path = PICTURES / f"{domain}.png"
        command(f"{words} --resolution 800x450 --force --still", path)
        shrink(path)


def animation(folder):
    command("run paper-figure-5 --force --gif", PICTURES / "window.gif")


def tutorial(folder):
    question = folder / "question.toml"
    question.write_text(saved_files(DOCS / "tutorial.md")[question.name], encoding="utf-8")
    figure = batch(folder, "batch", question) / "figures" / "sweep.svg"
    shutil.copy(figure, PICTURES / "tutorial.svg")
