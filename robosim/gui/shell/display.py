"""Keeps what the window shows in step with the playback."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from robosim.gui.playback.endings import other_endings
from robosim.gui.playback.playback import Playback
from robosim.gui.playback.playhead import Playhead
from robosim.gui.playback.rival import frame_of
from robosim.gui.shell.transport import Transport
from robosim.gui.stage import Stage


class Display(QObject):
    """Worlds are drawn at every frame, and the rest only when it has something new."""

    news = Signal(object)
    """With the main run's playhead. During play it comes a frame late, to spread the work."""

    def __init__(self, playback: Playback, stage: Stage, transport: Transport) -> None:
        super().__init__(stage)
        self._playback, self._stage, self._transport = playback, stage, transport
        self._endings: tuple[str, ...] = ()
        self._told: list[object] = [None, None]
        self._lefts_turn = True
        self._news_waits = False
        playback.moved.connect(self.show_moment)
        playback.playing_changed.connect(self.show_moment)
        playback.pacer.crept.connect(self._show_motion)
        transport.advice.toggled.connect(self.refresh)

    def forget(self) -> None:
        """Everything is news at the next moment."""
        self._told = [None, None]

    def refresh(self) -> None:
        self.forget()
        self.show_moment()

    def show_moment(self) -> None:
        playback, stage = self._playback, self._stage
        at = playback.playhead(self._transport.advice.isChecked())
        other = playback.rival_playhead(at.advice) if stage.right else None
        # Two worlds in fluid motion take turns, as drawing both would fill most of a frame.
        in_turns = other is not None and playback.pacer.ticks_at_every_frame and not at.seated
        self._lefts_turn = not self._lefts_turn
        may_wait = playback.pacer.running and self._told[0] is not None and not self._news_waits
        if self._is_news(0, at):
            self._endings = other_endings(playback) if at.ended else ()
            stage.show_news(at, None)
            self._transport.show_news()
            self._news_waits, in_turns = True, False
        if self._news_waits and not may_wait:
            self._pass_on_news(at)
        if other is not None and self._is_news(1, other):
            stage.show_news(None, other)
            self._transport.show_news()
            in_turns = False
        if self._lefts_turn or not in_turns:
            state = {"live": playback.live is not None, "moves": playback.moves()}
            stage.left.show_frame(
                at, playback.frame(), self._endings, share=self._share(at), **state
            )
        if other and playback.rival and not (in_turns and self._lefts_turn):
            frame = frame_of(playback.rival.subject, other.tick, playback.domain)
            stage.show_right(other, frame, at, self._share(other))
        self._transport.timeline.show_moment(at, other)

    def _pass_on_news(self, at: Playhead) -> None:
        self._news_waits = False
        self.news.emit(at)

    def _is_news(self, side: int, at: Playhead) -> bool:
        before, self._told[side] = self._told[side], at.news()
        return before != self._told[side]

    def _share(self, at: Playhead) -> float:
        """A run that has ended before the other stands still."""
        return self._playback.share if at.tick == self._playback.now else 1.0

    def _show_motion(self) -> None:
        if self._news_waits:
            self._pass_on_news(self._playback.playhead(self._transport.advice.isChecked()))
        share = self._playback.share
        if self._stage.right and self._playback.pacer.ticks_at_every_frame:
            return
        for side in filter(None, (self._stage.left, self._stage.right)):
            moment = side.view.moment
            if moment and moment.tick == self._playback.now and moment.share != share:
                side.view.show_moment(replace(moment, share=share))
