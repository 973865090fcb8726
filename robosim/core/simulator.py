"""Where every interface starts a run."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from robosim.aat.choice import Selector
from robosim.aat.model import Model, TrainedModel
from robosim.aat.repertoire import Repertoire
from robosim.aat.run import Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, Setup
from robosim.core.agent import Agent
from robosim.core.catalog import Catalog
from robosim.core.domain import Domain
from robosim.core.environment import SELF, Environment
from robosim.core.episode import DomainEpisode, DomainRun
from robosim.core.models import ModelLike, fits, open_models, retraining, shipped_model
from robosim.core.scenario import BaseScenario
from robosim.errors import InputError, MissingModelError
from robosim.files.names import plain_name
lazy from robosim.core.training import train_unasked

_TRAINED: dict[tuple[Catalog, str], TrainedModel] = {}
"""The models that this process has trained unasked."""


@dataclass(frozen=True)
class Simulator:
    """A domain, with the user's own models for it."""

    domain: Domain
    models: Sequence[TrainedModel] = ()

    @classmethod
    def load(
        cls,
        domain: Domain,
        models: Iterable[ModelLike] | None,
        scenario: BaseScenario,
        selector: str | None = None,
    ) -> Self:
        """Models that `selector` would pass over for the shipped one are refused."""
        catalog, models = domain.catalog_of(scenario), list(models or ())
        opened = open_models(models, domain, [catalog])
        needed = None if selector is None else catalog.selector(selector).kind.model
        if needed and opened and not any(each.kind == needed.kind for each in opened):
            source = "model" if isinstance(models[-1], TrainedModel) else models[-1]
            raise InputError(
                f"{source}: was trained for another selector; train one for {selector}"
            )
        return cls(domain, opened)

    def start(
        self, scenario: BaseScenario, selector: str | None, copies: str | None = None
    ) -> DomainRun:
        """With no selector, only an operator's inputs choose, and `copies` may play `self`."""
        catalog = self.domain.catalog_of(scenario)
        environment = self.domain.environment(scenario, catalog)
        partners = []
        seated = self.partners(environment, selector or copies)
        for number, (seat, spec) in enumerate(seated.items(), 1):
            purpose = "partner" if number == 1 else f"partner {number}"
            built = self.build_selector(spec, environment, seat, purpose)
            partners.append(Agent(environment, seat, _repertoire(catalog, spec.kind), built))
        if selector is None:
            return Run(DomainEpisode(environment, partners))
        spec = catalog.selector(selector)
        episode = DomainEpisode(environment, partners, _repertoire(catalog, spec.kind))
        return Run(episode, self.build_selector(spec, environment, environment.seat))

    def partners(
        self, environment: Environment[Any], selector: str | None
    ) -> dict[int, SelectorSpec]:
        own = selector or self.domain.default_selector
        return {
            seat: environment.catalog.selector(own if plain_name(name) == SELF else name)
            for seat, name in environment.partners.items()
        }

    def build_selector(
        self,
        spec: SelectorSpec,
        environment: Environment[Any],
        seat: int,
        purpose: str = "selector",
    ) -> Selector:
        scenario, catalog, view = environment.scenario, environment.catalog, environment.view(seat)
        briefing = environment.briefing(seat) if spec.kind.privileged else None
        rng, features = stream(scenario.seed, purpose), environment.features

        def build(inner: SelectorSpec) -> Selector:
            if inner.kind.privileged and not spec.kind.privileged:
                raise InputError(f"{inner} is privileged, so {spec} cannot be built on it")
            kind = (inner.kind.model or Model).kind
            setup = Setup(
                _repertoire(catalog, spec.kind),
                rng,
                lambda: self.model_for(kind, scenario).for_seat(seat),
                briefing,
                view,
                features,
                lambda text: build(catalog.selector(text)),
            )
            return inner.build(setup)

        return build(spec)

    def model_for(self, name: str, scenario: BaseScenario) -> TrainedModel:
        """Of the kind `name`: the user's own, the shipped one, or else one that is trained now."""
        domain, catalog = self.domain, self.domain.catalog_of(scenario)
        own = (each for each in self.models if each.kind == name and fits(each, catalog))
        if model := next(own, None) or shipped_model(domain, catalog, name):
            return model
        if not (domain.trains_when_needed and catalog.model_class(name).quick_to_train):
            raise MissingModelError(
                f"no shipped model of {name} was trained for these rules, generators and checkers; "
                + retraining(domain, name)
            )
        if (catalog, name) not in _TRAINED:
            _TRAINED[catalog, name] = train_unasked(self, scenario, name)
        return _TRAINED[catalog, name]


def _repertoire(catalog: Catalog, kind: SelectorKind) -> Repertoire:
    usual = catalog.repertoire
    extra = [each for each in kind.brings if each.name not in usual.names]
    return replace(usual, generators=(*usual.generators, *extra)) if extra else usual
