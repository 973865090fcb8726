"""Selectors by name, with options: `alegaatr:stalled=off:has-work=off`."""

import inspect
import typing
from annotationlib import Format
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

from robosim.aat.choice import Selector
from robosim.aat.model import TrainedModel
from robosim.aat.repertoire import GeneratorInfo, Repertoire
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import describe


@dataclass(frozen=True)
class Setup:
    """What a selector is built from."""

    repertoire: Repertoire
    rng: np.random.Generator
    load_model: Callable[[], Any] = lambda: None
    briefing: Any = None
    """Hidden facts about the world. Only privileged kinds get them."""
    view: Any = None
    """What the agent knows at the start."""
    features: Callable[[Any], Mapping[str, float]] = lambda view: {}
    """From a view to the domain's numeric observation."""
    build: Callable[[str], Any] = lambda selector: None
    """Makes another selector for the same seat, from NAME[:OPTION=VALUE]."""

    @cached_property
    def model(self) -> Any:
        """The trained model of its kind, or else AlegAATr's. It is loaded when first read."""
        return self.load_model()


@dataclass(frozen=True)
class SelectorKind:
    name: str
    description: str
    build: Callable[..., Selector]
    """Takes a Setup. Its keyword-only parameters are the selector's options."""
    model: type[TrainedModel] | None = None
    """The class of trained model that it needs, if any."""
    privileged: bool = False
    from_plugin: bool = False
    brings: tuple[GeneratorInfo, ...] = ()
    """Generators that it follows, though they are not in the domain's repertoire."""
    learns_checkers: bool = False
    """Whether it reads a network's checkers in place of the hand-written ones."""

    @cached_property
    def options(self) -> dict[str, Any]:
        """Each option's default."""
        # A plug-in may annotate with names that it imports only for a type checker.
        signature = inspect.signature(self.build, annotation_format=Format.FORWARDREF)
        parameters = signature.parameters.values()
        return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}

    def parse_option(self, name: str, text: str) -> Any:
        function = self.build.__init__ if inspect.isclass(self.build) else self.build
        hints = typing.get_type_hints(function, include_extras=True, format=Format.FORWARDREF)
        expected = hints.get(name, type(self.options[name]))
        try:
            adapter = TypeAdapter[Any](expected, config=ConfigDict(allow_inf_nan=False))
            return adapter.validate_python(text.strip())
        except PydanticUserError as error:
            mend = "annotate it with a plain type, which the file imports when it runs"
            raise InputError(f"{self.name} option {name}: cannot be read; {mend}") from error
        except ValidationError as error:
            raise InputError(f"{self.name} option {name}: {describe(error.errors()[0])}") from error


@dataclass(frozen=True)
class SelectorSpec:
    kind: SelectorKind
    options: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        """The one spelling that results carry; `parse_selector` reads it back."""
        changed = (
            spell_option(name, self.options[name])
            for name, default in self.kind.options.items()
            if self.options.get(name, default) != default
        )
        return ":".join((self.kind.name, *changed))

    def build(self, setup: Setup) -> Selector:
        return self.kind.build(setup, **self.options)


def parse_selector(
    text: str, kinds: Iterable[SelectorKind], what: str = "selector"
) -> SelectorSpec:
    """`what` names the thing in a refusal, for others that take options in the same way."""
    name, *settings = text.split(":")
    by_name = {kind.name: kind for kind in kinds}
    kind = by_name[match_name(name, by_name, what)]
    options = {}
    for setting in settings:
        typed, equals, value = setting.partition("=")
        option = match_name(typed, kind.options, f"{kind.name} option")
        if not equals or option in options:
            raise InputError(f"{what} {text!r}: give {typed} once, as {typed}=VALUE")
        options[option] = kind.parse_option(option, value)
    return SelectorSpec(kind, options)


def spell_option(name: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{name.replace('_', '-')}={str(value).removesuffix('.0')}"
