"""The table, the arm and the person together, moving from one event to the next."""

from collections.abc import Callable

import numpy as np

from robosim.aat.seeds import stream
from robosim.domains.table.rules.clock import TICKS_PER_SECOND
from robosim.domains.table.rules.frame import BlockFrame, Holder
from robosim.domains.table.rules.layout import Box
from robosim.domains.table.rules.messages import Carry, Request
from robosim.domains.table.rules.survey import Anomaly, Block
from robosim.domains.table.world.arm import Arm
from robosim.domains.table.world.bystanders import Bystander, HandMove, Scene, Temperament
from robosim.domains.table.world.costs import Costs
from robosim.domains.table.world.hand import Hand, put_by_person
from robosim.domains.table.world.tabletop import Tabletop
from robosim.errors import InputError

MakeBystander = Callable[[Temperament, np.random.Generator], Bystander]


class World:
    def __init__(
        self, tabletop: Tabletop, make: MakeBystander, temperament: Temperament, seed: int
    ) -> None:
        self.tabletop, self.costs = tabletop, Costs()
        self.arm = Arm(tabletop, self.costs, stream(seed, "drops"))
        self.hand = Hand(tabletop, self.costs, stream(seed, "pace"))
        self.bystander = make(temperament, stream(seed, "bystander"))
        self.request: Request | None = None
        self._heard_at: float | None = None
        self.waiting_move: HandMove | None = None
        """A user's move for the hand, which is still busy with the last."""
        self._user_puts: dict[str, Block] = {}

    @property
    def next_event(self) -> int:
        if self.tabletop.slide is not None:
            return self.tabletop.slide.end
        return min(self.arm.limb.due, self.hand.limb.due)

    def happen(self, tick: int) -> None:
        """Carry out everything due by `tick`. Actions wait while blocks are sliding."""
        tabletop = self.tabletop
        while self.next_event <= tick and not tabletop.survey.finished:
            if tabletop.slide is not None:
                tabletop.end_slide()
                self._put_for_user(tick)
            elif self.arm.limb.due <= tick:
                self.arm.act(tick)
            else:
                self.hand.act(tick)
                self.prompt_bystander(tick)

    def scene(self, tick: int) -> Scene:
        tabletop, command = self.tabletop, self.arm.command
        claimed = [Box(*command.destination)] if isinstance(command, Carry) else []
        time = tick / TICKS_PER_SECOND
        return Scene(time, self.request, tabletop.survey, tabletop.floor(), claimed, self._heard_at)

    def prompt_bystander(self, tick: int) -> None:
        if self.hand.move is not None:
            return
        move, self.waiting_move = self.waiting_move, None
        if move is None and type(self.bystander) is not Bystander:
            move = self.bystander.next_move(self.scene(tick))
        if move is None:
            return
        if move.block not in self.tabletop.blocks:
            raise InputError(
                f"the bystander {self.bystander.name} reaches for the {move.block}, which is "
                "not in this task; take its blocks from scene.table"
            )
        self.hand.begin(tick, move, self.bystander.move_seconds)

    def direct_hand(self, tick: int, move: HandMove) -> None:
        self.waiting_move = move
        self.prompt_bystander(tick)

    def hear(self, tick: int, request: Request | None) -> None:
        """The robot makes a request, or with None stops asking."""
        self.request, self._heard_at = request, tick / TICKS_PER_SECOND
        self.costs.robot_asks(request is not None)
        if request is not None:
            self.prompt_bystander(tick)

    def lift_for_user(self, tick: int, name: str) -> None:
        if self.tabletop.is_free(name):
            self.tabletop.lift(name, Holder.USER)
            self.costs.person_begins(tick, name)

    def put_for_user(self, tick: int, block: Block) -> None:
        name, slide = str(block.name), self.tabletop.slide
        landing = slide is not None and name in slide.tracks
        if self.tabletop.holders.get(name) is Holder.USER and not landing:
            self._user_puts[name] = block
            self._put_for_user(tick)

    def _put_for_user(self, tick: int) -> None:
        while self._user_puts and self.tabletop.slide is None:
            block = self._user_puts.pop(name := next(iter(self._user_puts)))
            move = HandMove(name, block.pose[:2], block.flipped)
            self.costs.person_ends(tick, name, move.is_useful(self.tabletop.survey))
            put_by_person(self.tabletop, tick, block)

    def block_frames(self, tick: int) -> tuple[BlockFrame, ...]:
        tabletop, slide = self.tabletop, self.tabletop.slide
        limbs = {Holder.GRIPPER: self.arm.limb, Holder.HAND: self.hand.limb}
        judged = {block.name: block for block in tabletop.survey.blocks}
        frames = []
        for name, (_, (x, y, angle), flipped, *_) in tabletop.blocks.items():
            holder = tabletop.holders.get(name)
            placed = False
            anomalies: tuple[Anomaly, ...] = ()
            if slide is not None and name in slide.tracks:
                (x, y, angle), flipped = slide.pose(name, tick), slide.result[name].flipped
                holder = None
            elif holder in limbs:
                x, y, *_ = limbs[holder].pose(tick)
            if name not in tabletop.holders:
                placed = name in judged and judged[name].placed
                anomalies = judged[name].anomalies if name in judged else (Anomaly.MISSING,)
            frames.append(BlockFrame(name, x, y, angle, flipped, holder, placed, anomalies))
        return tuple(frames)
