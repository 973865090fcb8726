"""The table, the arm and the person together, moving from one event to the next."""

from collections.abc import Iterable

from robosim.aat.seeds import stream
from robosim.domains.table.rules.clock import TICKS_PER_SECOND
from robosim.domains.table.rules.frame import BlockFrame, Holder
from robosim.domains.table.rules.layout import Box, on_table
from robosim.domains.table.rules.messages import Carry, Request
from robosim.domains.table.rules.survey import Anomaly, Block
from robosim.domains.table.world.arm import Arm
from robosim.domains.table.world.bystanders import Bystander, Scene, Temperament
from robosim.domains.table.world.hand import Hand, put_by_person
from robosim.domains.table.world.tabletop import Tabletop


class World:
    def __init__(
        self, blocks: Iterable[Block], kind: type[Bystander], temperament: Temperament, seed: int
    ) -> None:
        self.tabletop = Tabletop(blocks)
        self.arm = Arm(self.tabletop, stream(seed, "drops"))
        self.hand = Hand(self.tabletop, stream(seed, "pace"))
        self.bystander = kind(temperament, stream(seed, "bystander"))
        self.request: Request | None = None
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

    def prompt_bystander(self, tick: int) -> None:
        if self.hand.move is not None or type(self.bystander) is Bystander:
            return
        tabletop, command = self.tabletop, self.arm.command
        floor = [
            block
            for block in tabletop.blocks.values()
            if tabletop.survey.missing and not (block.held or on_table(*block.pose[:2]))
        ]
        claimed = [Box(*command.destination)] if isinstance(command, Carry) else []
        scene = Scene(tick / TICKS_PER_SECOND, self.request, tabletop.survey, floor, claimed)
        move = self.bystander.next_move(scene)
        if move is not None:
            self.hand.begin(tick, move, self.bystander.temperament.pace)

    def change_bystander(self, kind: type[Bystander], temperament: Temperament) -> None:
        """The same kind stays the same person: a tired one is not rested by a change of pace."""
        if type(self.bystander) is kind:
            self.bystander.temperament = temperament
        else:
            self.bystander = kind(temperament, self.bystander.rng)

    def lift_for_user(self, name: str) -> None:
        if self.tabletop.is_free(name):
            self.tabletop.lift(name, Holder.USER)

    def put_for_user(self, tick: int, block: Block) -> None:
        name, slide = str(block.name), self.tabletop.slide
        landing = slide is not None and name in slide.tracks
        if self.tabletop.holders.get(name) is Holder.USER and not landing:
            self._user_puts[name] = block
            self._put_for_user(tick)

    def _put_for_user(self, tick: int) -> None:
        while self._user_puts and self.tabletop.slide is None:
            put_by_person(self.tabletop, tick, self._user_puts.pop(next(iter(self._user_puts))))

    def block_frames(self, tick: int) -> tuple[BlockFrame, ...]:
        tabletop, slide = self.tabletop, self.tabletop.slide
        limbs = {Holder.GRIPPER: self.arm.limb, Holder.HAND: self.hand.limb}
        judged = {block.name: block for block in tabletop.survey.blocks}
        frames = []
        for name, (_, (x, y, angle), flipped, _) in tabletop.blocks.items():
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
