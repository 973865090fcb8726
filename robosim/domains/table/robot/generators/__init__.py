"""The paper's six generators (appendix C.1), each with its checkers (C.3)."""

from robosim.domains.table.robot.generator import Generator
from robosim.domains.table.robot.generators.flip_blocks import FlipBlocks
from robosim.domains.table.robot.generators.gather_blocks import GatherBlocks
from robosim.domains.table.robot.generators.request_help import RequestHelp
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.domains.table.robot.generators.set_up_table import SetUpTable

GENERATORS: tuple[Generator, ...] = (
    SetUpTable(),
    FlipBlocks(),
    GatherBlocks(),
    ScatterBlocks(),
    RequestHelp(),
    RequestSetup(),
)
