"""A stranger's XML as a tree, with no entities, nothing fetched, and bounds on its depth and size."""

from collections.abc import Callable, Iterable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from hexmap.formats.limits import DEEPEST, LARGEST_FILE, NESTS_TOO_DEEP, SAVE_AGAIN, too_much
from hexmap.refusal import Refusal

_MOST_ELEMENTS = 270_000
_MOST_ATTRIBUTES = 800_000
# expat scans an unfinished tag again with every piece that it is fed.
_LONGEST_TAG = 3 * 1024 * 1024
# Each line, entity and comment is a step for expat, and one of these bytes begins it.
_BREAKS, _MOST_BREAKS = b"\n\r&<", 3_000_000
# Notes and pictures can be most of a file, and no reader wants them.
_TAGS_WITH_TEXT = frozenset({"data", "chunk", "property", "text", "tilerow", "terrainmap", "label", "location"})

HAS_ENTITIES = "This declares XML entities, which Hexmarch does not expand. Save it again without."


class _BoundedBuilder:
    def __init__(self, check_root: Callable[[str, dict[str, str]], None]) -> None:
        self.unread = 0
        self._check_root = check_root
        self._builder = TreeBuilder()
        self._open: list[str] = []
        self._elements = self._attributes = self._characters = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.unread = 0
        self._elements += 1
        self._attributes += len(attributes)
        if self._elements > _MOST_ELEMENTS or self._attributes > _MOST_ATTRIBUTES:
            raise too_much("XML elements")
        if not self._open:
            self._check_root(tag, attributes)
        elif len(self._open) == DEEPEST:
            raise Refusal(NESTS_TOO_DEEP)
        self._open.append(tag)
        self._keep(sum(map(len, attributes.values())))
        self._builder.start(tag, attributes)

    def data(self, text: str) -> None:
        self.unread = 0
        if self._open[-1] in _TAGS_WITH_TEXT:
            self._keep(len(text))
            self._builder.data(text)

    def end(self, tag: str) -> None:
        self._builder.end(self._open.pop())

    def close(self) -> Element:
        return self._builder.close()

    def _keep(self, characters: int) -> None:
        self._characters += characters
        if self._characters > LARGEST_FILE:
            raise too_much("text")


def read_xml(pieces: Iterable[str] | Iterable[bytes], check_root: Callable[[str, dict[str, str]], None]) -> Element:
    """`check_root` sees the first tag, and may refuse before the rest is read."""
    builder = _BoundedBuilder(check_root)
    parser = DefusedXMLParser(target=builder)
    # ElementTree's own handlers rebuild every name for the sake of namespaces, which doubles the time.
    expat = parser.parser
    expat.ordered_attributes, expat.StartElementHandler, expat.EndElementHandler = False, builder.start, builder.end
    expat.DefaultHandlerExpand = None
    breaks = 0
    try:
        for piece in pieces:
            data = piece.encode(errors="replace") if isinstance(piece, str) else piece
            if (breaks := breaks + len(data) - len(data.translate(None, _BREAKS))) > _MOST_BREAKS:
                raise too_much("lines")
            builder.unread += len(piece)
            if builder.unread > _LONGEST_TAG:
                raise too_much("text in one XML tag")
            parser.feed(piece)
        parser.close()
    except DefusedXmlException:
        raise Refusal(HAS_ENTITIES) from None
    except ParseError as error:
        raise Refusal(
            f"line {error.position[0]}: This is not whole XML ({ErrorString(error.code)}). {SAVE_AGAIN}"
        ) from None
    except (LookupError, ValueError):
        raise Refusal("This XML names an encoding that Hexmarch cannot read. Save it in UTF-8.") from None
    return builder.close()
