"""Asks for the size and the time of a still, a GIF or a video."""

from PySide6.QtWidgets import QLineEdit, QWidget

from robosim.gui.pictures.camera import Scene
from robosim.gui.pictures.framing import STILL, VIDEO, Form, Framing
from robosim.gui.widgets.fields import NumberField, choice_field
from robosim.gui.widgets.form import FormDialog

SIZES = ((1280, 720), (1366, 768), (1920, 1080), (3840, 2160))


class PictureDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, form: Form, scene: Scene, now: int) -> None:
        clock = scene.left.story.clock
        super().__init__(parent, title, f"The timeline has {clock.amount(clock.time(scene.end))}.")
        self._kind, self._scene, self.framing = form, scene, Framing()
        sizes = sorted({form.size, *(each for each in SIZES if each <= form.largest)})
        self.pixels = choice_field("Size", ("{}x{}".format(*each) for each in sizes))
        self.pixels.setEditable(True)
        self.pixels.setCurrentIndex(sizes.index(form.size))
        self.start = QLineEdit(placeholderText="the start")
        self.end = QLineEdit(placeholderText="the end")
        self.speed = NumberField("Speed", 0.1, 1000, "×")
        self.speed.setValue(1)
        self.add("Size", self.pixels)
        if form is STILL:
            self.end.setText(f"{now / clock.ticks:.3f}".rstrip("0").rstrip("."))
            self.add(f"At ({clock.plural})", self.end)
        else:
            self.add(f"From ({clock.plural})", self.start)
            self.add(f"To ({clock.plural})", self.end)
        if form is VIDEO:
            self.add("Speed", self.speed)

    def read(self) -> None:
        size, start, end = self.pixels.currentText(), self.start.text(), self.end.text()
        self.framing = Framing(size, start, end, self.speed.value())
        self.framing.check(self._kind)
        self.framing.ticks(self._kind, self._scene.left.story.clock, self._scene.end)
