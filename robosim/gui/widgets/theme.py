"""Colours for light and dark, and the look of the standard widgets."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    floor: str
    table: str
    table_edge: str
    table_mark: str
    partner: str
    """For other players. The agent has the accent."""


LIGHT = Theme(
    *("#f3f4f6", "#ffffff", "#d5d9e0", "#1c222b", "#5b6573", "#2563c9", "#17794d", "#c8352b"),
    *("#e4e7ec", "#f6efe2", "#d3c4a8", "#85775c", "#b8590a"),
)
DARK = Theme(
    *("#181b20", "#23272e", "#3a404a", "#e7eaee", "#9ba4b1", "#6aa5ff", "#55cc92", "#ff7468"),
    *("#111317", "#3b3833", "#26241f", "#b0a68f", "#f0a555"),
)

SHEET = """
QToolBar {{ border: none; padding: 0; spacing: 6px; background: {window}; }}
QFrame#card {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QFrame#card QScrollArea, QFrame#card QScrollArea #page {{ background: {card}; border: none; }}
QLabel#muted {{ color: {muted}; }}
QLabel#refusal {{ color: {bad}; }}
QLabel#heading {{ font-weight: 600; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px; }}
QToolButton:hover {{ background: {line}; }}
QToolButton:focus {{ border-color: {accent}; }}
QToolButton:checked {{ background: {card}; border-color: {accent}; }}
QToolButton:disabled {{ background: transparent; border-color: transparent; }}
QToolTip {{ color: {text}; background: {card}; border: 1px solid {line}; padding: 4px; }}
QTreeWidget::item:selected {{ background: {line}; color: {text}; }}
#qt_toolbar_ext_button {{ background: #d5d9e0; border-radius: 3px; padding: 0; }}
QTabBar {{ qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {muted}; padding: 5px 9px; border-bottom: 2px solid {line}; }}
QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {handle}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
FormDialog QCheckBox::indicator:unchecked,
EditorForm QCheckBox::indicator:unchecked, TableView QCheckBox::indicator:unchecked,
SetupBar QCheckBox::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {handle}; background: {card};
}}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QMenu {{ background: {card}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 4px 20px 4px 10px; border-radius: 4px; }}
QMenu::item:selected {{ background: {line}; color: {text}; }}
QMenu::item:disabled {{ color: {handle}; }}
QMenu::indicator {{ margin-left: 6px; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px; }}
QMenuBar {{ border: none; background: {window}; }}
QMenuBar::item {{ padding: 6px 9px; background: transparent; border-radius: 4px; }}
QMenuBar::item:selected {{ background: {line}; }}
QMenuBar QToolButton {{ padding: 1px 4px; }}
QSplitter::handle {{ background: {window}; }}
"""

_current = LIGHT
_zoom = _type_factor = 1.0


def current() -> Theme:
    return _current


def zoom() -> float:
    """The factor on all type."""
    return _zoom


@contextmanager
def _widgets_kept() -> Iterator[None]:
    """Qt restyles from a list of all widgets, and crashes if Python collects one meanwhile."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_widgets_kept()
def set_zoom(factor: float) -> None:
    """Resize the type of every open window. Widgets hear of it by Qt's `FontChange` event."""
    global _zoom
    if factor == _zoom:
        return
    app, ratio = QApplication.instance(), factor / _zoom
    assert isinstance(app, QApplication)
    sheet = app.styleSheet()
    app.setStyleSheet("")  # Under a style sheet, widgets would keep the fonts that they have.
    own = Qt.WidgetAttribute.WA_SetFont
    usual, fonts = app.font(), {e: e.font() for e in app.allWidgets() if e.testAttribute(own)}
    for each in (usual, *fonts.values()):
        each.setPointSizeF(each.pointSizeF() * ratio)
    app.setFont(usual)
    _font.cache_clear()
    _zoom = factor
    for widget, each in fonts.items():
        widget.setFont(each)
    app.setStyleSheet(sheet)


def apply(chosen: Theme | None = None) -> None:
    """Restyle the application. None follows the system."""
    global _current
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = theme = chosen or (DARK if system_is_dark else LIGHT)
    app, role = QApplication.instance(), QPalette.ColorRole
    assert isinstance(app, QApplication)
    sheet = SHEET.format(
        **vars(theme), handle=tint(theme.muted, 0.6).name(QColor.NameFormat.HexArgb)
    )
    if app.styleSheet() == sheet:
        return
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), theme.card),
        ((role.AlternateBase,), theme.window),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tint(theme.muted, 0.85))
    with _widgets_kept():
        if not app.styleSheet():
            app.setStyle("Fusion")
        # Swapping one sheet for another makes Qt walk a cache that, after a zoom, can hold
        # deleted widgets. Starting from none does not.
        app.setStyleSheet("")
        app.setPalette(palette)
        app.setStyleSheet(sheet)


def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


@cache
def mixed(colour: str, background: str, opacity: float) -> str:
    """A tint that is opaque, so that it is even where strokes overlap."""
    top, under = QColor(colour), QColor(background)
    parts = (QColor.redF, QColor.greenF, QColor.blueF)
    return QColor.fromRgbF(*(opacity * f(top) + (1 - opacity) * f(under) for f in parts)).name()


@contextmanager
def zoom_at_most(limit: float) -> Iterator[None]:
    """For drawings whose type must fit shapes that do not grow with the zoom."""
    global _type_factor
    before, _type_factor = _type_factor, min(1.0, limit / zoom())
    try:
        yield
    finally:
        _type_factor = before


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    return _font(scale * _type_factor, bold)


@cache
def _font(scale: float, bold: bool) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    scaled.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return scaled
