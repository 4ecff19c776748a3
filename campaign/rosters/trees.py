"""A builder's file as a tree of named values, alike for JSON and XML. A value of the wrong type is refused."""

import math
from collections.abc import Mapping
from typing import Protocol
from xml.etree.ElementTree import Element

from hexmap.refusal import Refusal
from hexmap.wording import quoted


class Node(Protocol):
    def value(self, key: str) -> object: ...

    def children(self, key: str) -> list["Node"]: ...


class JsonNode:
    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values

    def value(self, key: str) -> object:
        return self._values.get(key)

    def children(self, key: str) -> list[Node]:
        """An object stands for a list of one. Builders leave `null` where something was removed."""
        found = self._values.get(key) or []
        members = found if isinstance(found, list) else [found]
        if not all(isinstance(each, dict) or each is None for each in members):
            raise _damaged(self, key, "a list of entries")
        return [JsonNode(each) for each in members if isinstance(each, dict)]


class XmlNode:
    def __init__(self, element: Element) -> None:
        self._element = element

    def value(self, key: str) -> object:
        return self._element.get(key)

    def children(self, key: str) -> list[Node]:
        return [XmlNode(each) for group in self._element if group.tag.rpartition("}")[2] == key for each in group]


def text(node: Node, key: str) -> str:
    """New Recruit's JSON turns a name such as "300" into a number."""
    value = node.value(key)
    return str(value).strip() if isinstance(value, str | int | float) else ""


def flag(node: Node, key: str) -> bool:
    return text(node, key).lower() in ("true", "1")


def number(node: Node, key: str) -> float:
    """0 if it is absent."""
    value = node.value(key)
    if value is None or value == "":
        return 0
    try:
        if isinstance(value, str | int | float) and math.isfinite(found := float(value)):
            return found
    except (ValueError, OverflowError):
        pass
    raise _damaged(node, key, "a number")


def _damaged(node: Node, key: str, wanted: str) -> Refusal:
    name = text(node, "name") or text(node, "name_en")
    return Refusal(f'"{key}"{f" of {quoted(name)}" if name else ""} is not {wanted}. Export the list again.')
