"""Larger or smaller type in every window, while they are open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from robosim.gui.widgets import theme

STEPS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


def set_zoom(factor: float) -> None:
    """A widget whose size follows from its font can update it on Qt's `FontChange` event."""
    if (ratio := factor / theme.zoom()) == 1:
        return
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = app.styleSheet()
    app.setStyleSheet("")  # Under a style sheet, widgets would keep the fonts that they have.
    own = Qt.WidgetAttribute.WA_SetFont
    fonts = {each: each.font() for each in app.allWidgets() if each.testAttribute(own)}
    usual = app.font()
    for font in (usual, *fonts.values()):
        font.setPointSizeF(font.pointSizeF() * ratio)
    app.setProperty("zoom", factor)
    theme.font.cache_clear()
    app.setFont(usual)
    for widget, font in fonts.items():
        widget.setFont(font)
    app.setStyleSheet(sheet)


def next_step(by: int) -> float:
    """The zoom one step up (1) or down (−1) from the present one."""
    further = [each for each in STEPS[::by] if (each - theme.zoom()) * by > 0]
    return further[0] if further else theme.zoom()
