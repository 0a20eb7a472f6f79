"""Walks over anything that has neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def reachable(starts: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> list[T]:
    """`starts` and all that they lead to, each once, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:
        for neighbour in neighbours(item):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found


def reversed_links(items: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> Callable[[T], list[T]]:
    """A function that gives those of `items` that have an item as their neighbour."""
    sources: dict[T, list[T]] = defaultdict(list)
    for item in items:
        for neighbour in neighbours(item):
            sources[neighbour].append(item)
    return lambda item: sources.get(item, [])


def groups(items: list[T], neighbours: Callable[[T], Iterable[object]]) -> list[list[T]]:
    """Splits `items` into groups with no link between them. Two that share a neighbour are linked."""
    links: dict[object, list[object]] = defaultdict(list)
    for item in items:
        for neighbour in neighbours(item):
            links[item].append(neighbour)
            links[neighbour].append(item)
    group_of: dict[object, list[T]] = {}
    found: list[list[T]] = []
    for item in items:
        if item not in group_of:
            found.append([])
            start: object = item
            group_of |= dict.fromkeys(reachable([start], lambda each: links[each]), found[-1])
        group_of[item].append(item)
    return found
