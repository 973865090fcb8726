"""Pictures with no display."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from robosim.domains.table.rules.frame import Frame
from robosim.gui.startup import application

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def widget_picture(widget: "QWidget") -> NDArray[np.uint8]:
    """Rows by columns by red, green and blue: a pixel to a point, whatever the screen's scale."""
    from PySide6.QtGui import QImage

    image = QImage(widget.size(), QImage.Format.Format_RGBX8888)
    widget.render(image)
    pixels = np.frombuffer(image.constBits(), np.uint8)
    return pixels.reshape(image.height(), image.width(), 4)[:, :, :3].copy()


def table_picture(frame: Frame, width: int = 640, height: int = 512) -> NDArray[np.uint8]:
    application(offscreen=True)
    from robosim.gui.views.table.view import TableView

    view = TableView()
    view.resize(width, height)
    view.show_frame(frame)
    return widget_picture(view)
