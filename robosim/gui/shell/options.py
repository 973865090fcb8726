"""The form for the options of a selector or a partner, as in NAME:OPTION=VALUE."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, parse_selector, spell_option
from robosim.core.catalog import Catalog
from robosim.errors import InputError
from robosim.gui.stage import GUARDS
from robosim.gui.widgets.fields import with_decimal_point
from robosim.gui.widgets.form import FormDialog

GUARD_NAMES = [each.partition("=")[0].replace("-", "_") for each in GUARDS]
MEANINGS = {
    "has_work": "Set aside a generator that has nothing to do",
    "stalled": "Set aside a generator that gets nowhere",
}


def with_options(
    text: object, catalog: Catalog | None, partner: bool = False
) -> SelectorSpec | None:
    """What `text` names, if that is one selector or partner, and has options."""
    if catalog is None or not isinstance(text, str):
        return None
    own = catalog.partners.items() if partner else ()
    kinds = [*catalog.kinds, *(SelectorKind(name, "", e) for name, e in own if callable(e))]
    try:
        spec = parse_selector(text, kinds)
    except InputError:
        return None
    return spec if spec.kind.options else None


def guarded(spec: SelectorSpec | None) -> bool | None:
    """Whether any guard is on. None for a selector that has none."""
    if spec is None or not set(GUARD_NAMES) <= set(spec.kind.options):
        return None
    return any(spec.options.get(name, spec.kind.options[name]) for name in GUARD_NAMES)


def guards_swapped(spec: SelectorSpec) -> str:
    changed = dict.fromkeys(GUARD_NAMES, not guarded(spec))
    return str(SelectorSpec(spec.kind, {**spec.options, **changed}))


class OptionsDialog(FormDialog):
    """`use` is given the new NAME:OPTION=VALUE. An empty field means the default."""

    def __init__(self, parent: QWidget, spec: SelectorSpec, use: Callable[[str], object]) -> None:
        super().__init__(parent, f"Options of {spec.kind.name}", spec.kind.description)
        self._spec, self._use = spec, use
        self.fields: dict[str, QCheckBox | QLineEdit] = {}
        for name, default in spec.kind.options.items():
            field: QCheckBox | QLineEdit
            value = spec.options.get(name, default)
            if isinstance(default, bool):
                field = QCheckBox(MEANINGS.get(name, ""))
                field.setChecked(value)
            else:
                field = QLineEdit("" if value is None else _spelled(value))
                field.setPlaceholderText("none" if default is None else _spelled(default))
            self.fields[name] = field
            self.add(name.replace("_", "-"), field)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def read(self) -> None:
        kind, options = self._spec.kind, {}
        for name, field in self.fields.items():
            if isinstance(field, QCheckBox):
                options[name] = field.isChecked()
            elif text := field.text().strip():
                try:
                    options[name] = kind.parse_option(name, text)
                except InputError:
                    options[name] = kind.parse_option(name, with_decimal_point(text))
        self._chosen = str(SelectorSpec(kind, options))
        parse_selector(self._chosen, [kind])

    def done(self, result: int) -> None:
        super().done(result)
        if result and self._chosen != str(self._spec):
            self._use(self._chosen)


def _spelled(value: object) -> str:
    return spell_option("", value).removeprefix("=")
