"""One special rule of an empire. Its class is the general trait, and its fields are that empire's numbers."""

import re
from abc import abstractmethod
from typing import ClassVar, Literal

from msgspec import Struct

Where = Literal["army list", "campaign", "before battle", "table"]


def _tag(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", name).lower()


class Trait(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag=_tag, tag_field="trait"):
    where: ClassVar[Where]
    name: str
    ours: str = ""
    """How we read the rule, where its text leaves a gap."""

    @abstractmethod
    def says(self) -> str:
        """The rule in one line."""
