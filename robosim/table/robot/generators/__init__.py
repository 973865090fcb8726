"""The paper's six generators (appendix C.1), each with its checkers (C.3)."""

from robosim.table.robot.generator import Generator
from robosim.table.robot.generators.flip_blocks import FlipBlocks
from robosim.table.robot.generators.gather_blocks import GatherBlocks
from robosim.table.robot.generators.request_help import RequestHelp
from robosim.table.robot.generators.request_setup import RequestSetup
from robosim.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.table.robot.generators.set_up_table import SetUpTable

GENERATORS: tuple[Generator, ...] = (
    SetUpTable(),
    FlipBlocks(),
    GatherBlocks(),
    ScatterBlocks(),
    RequestHelp(),
    RequestSetup(),
)
