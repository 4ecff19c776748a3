"""A declared command as a terminal has it: its help, its choices, and `FIELD=VALUE` read into a call."""

from collections.abc import Iterable, Iterator, Sequence
from os.path import expanduser
from pathlib import Path

from campaign.cli.layout import indented, paragraphs, table, wrapped
from campaign.club.snapshots import moment
from campaign.engine.commands import Call, Command, Parameter
from campaign.engine.fields import Lines, Number, quoted
from campaign.engine.state import View
from campaign.rosters import open_roster, write_lines
from hexmap.refusal import Refusal

_PLACEHOLDERS = {
    "hex": "HEX", "number": "N", "text": "TEXT", "lines": "LINES", "flag": "yes|no", "choice": "CHOICE",
    "list": "CHOICE,...",
}  # fmt: skip
_KINDS = {
    "hex": "A hex, such as 0304.", "text": "Text.", "lines": "Text; repeat the field for each line.",
    "flag": "Yes or no.", "choice": "One of:", "list": "Any of these, between commas:",
}  # fmt: skip


def read_call(command: Command, words: Iterable[str]) -> Call:
    """A field that takes several values may be repeated. Repeating any other is surely a slip."""
    repeatable = {each.name for each in command.parameters if each.field.control in ("list", "lines")}
    rosters = {each.name for each in command.parameters if _takes_file(each)}
    values: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        name = name.strip().lower().replace("_", "-")
        if not (name and equals):
            raise Refusal(
                f"{quoted(word)} is not FIELD=VALUE. Put quotes around a value that has spaces. "
                f"The command is: {' '.join(_usage(command))}"
            )
        if name in values and name not in repeatable:
            raise Refusal(f"{quoted(name)} is given twice. Give it once.")
        if name in rosters and value.startswith("@"):
            path = Path(expanduser(value[1:]))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
            value = "\n".join(write_lines(open_roster(path)))
        values[name] = f"{values[name]}\n{value}" if name in values else value
    return Call(command.name, values)


def listing(view: View, commands: Sequence[Command]) -> str:
    heading = f"{moment(view)}. Open to {view.name(view.seat) if view.seat else 'the desk'} now:"
    hint = "To see what a command's fields take, add its name and --choices."
    return paragraphs([[heading], *map(_brief, commands), [hint]])


def described(view: View, command: Command) -> str:
    closed = command.closed(view)
    fields = (_field(view, parameter, is_open=not closed) for parameter in command.parameters)
    return paragraphs([_brief(command), [f"Not open now: {closed}"] if closed else [], *fields])


def _takes_file(parameter: Parameter) -> bool:
    return isinstance(parameter.field, Lines) and parameter.field.roster


def _usage(command: Command) -> Iterator[str]:
    yield command.name
    for parameter in command.parameters:
        pair = f"{parameter.name}={_PLACEHOLDERS[parameter.field.control]}" + "|@FILE" * _takes_file(parameter)
        yield pair if parameter.required else f"[{pair}]"


def _brief(command: Command) -> list[str]:
    usage = wrapped(" ".join(_usage(command)), hanging=len(command.name) + 1)
    return [*usage, *indented(wrapped(command.help or command.title), 4)]


def _field(view: View, parameter: Parameter, *, is_open: bool) -> list[str]:
    # A closed command's choices may rest on records that do not exist yet.
    field, choices = parameter.field, parameter.field.options(view) if is_open else ()
    kind = f"A number from {field.least} to {field.most}." if isinstance(field, Number) else _KINDS[field.control]
    if field.control in ("choice", "list") and not choices:
        kind = "There is nothing to choose at present."
    elif field.help and field.control in ("hex", "text"):
        kind = ""
    elif _takes_file(parameter):
        kind += f" Or name a list builder's or spreadsheet's file: {parameter.name}=@FILE"
    need = "required" if parameter.required else f"default {parameter.default}" if parameter.default else "optional"
    return [
        f"{parameter.name}: {field.label} ({need})",
        *indented(wrapped(f"{field.help} {kind}".strip())),
        *indented(table((choice.value, choice.label) for choice in choices), 4),
    ]
