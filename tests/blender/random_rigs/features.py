"""The register of features, and the recipes that draw from it."""

import random
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Feature:
    name: str
    apply: Callable | None  # takes a Draft; None for a trait, which the Draft itself consults
    traits: tuple = ()  # traits without which the feature would show nothing
    stacks: bool = True


@dataclass(frozen=True)
class Recipe:
    """Everything that decides one rig."""

    name: str
    features: tuple
    seed: str
    stacked: bool = False


FEATURES: dict[str, Feature] = {}


def register(name, apply=None, *, traits=(), stacks=True):
    assert name not in FEATURES, name
    FEATURES[name] = Feature(name, apply, tuple(traits), stacks)


def feature(apply):
    """Registers a function under its own name."""
    register(apply.__name__, apply)
    return apply


def alone(name, seed=0):
    return Recipe(name, (name,), f"{name}/{seed}")


def stacked(seed):
    """A few traits and a few other features at once, with the options that they leave open drawn too."""
    rng = random.Random(f"features/{seed}")
    pool = [item for _, item in sorted(FEATURES.items()) if item.stacks]
    traits = rng.sample([item.name for item in pool if not item.apply], rng.randint(1, 4))
    others = rng.sample([item.name for item in pool if item.apply], rng.randint(3, 6))
    return Recipe(f"stacked_{seed}", (*traits, *others), f"stacked/{seed}", stacked=True)
