"""The group that holds every command, and turns what can go wrong into one message."""

import io
import sys

import click

from campaign.cli import (
    amending,
    files,
    maps,
    new,
    noticeboard,
    playing,
    rosters,
    rules,
    seats,
    serving,
    status,
    tools,
    week,
)
from campaign.cli.battle import battle
from hexmap.refusal import Refusal

SECTIONS: dict[str, tuple[click.Command, ...]] = {
    "Start": (serving.demo, new.new, battle, serving.serve, serving.links),
    "Play": (status.status, playing.do, playing.advance, playing.simulate, status.log, playing.undo, amending.amend),
    "Seats": (seats.cards, seats.slips, seats.orders, seats.cork_board),
    "The week": (week.deadlines, week.notices, week.tick),
    "Noticeboard": (noticeboard.gazette, noticeboard.fixtures, noticeboard.marks, noticeboard.ruler),
    "Keep": (files.export, files.backup, files.verify),
    "Maps and rules": (maps.maps, rosters.roster, rules.rules, tools.tool, rules.situation),
}


class Root(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Refusing would come too late: by the time a name is printed, the command has been stored.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        for argument in args:
            if (readable := argument.encode(errors="replace").decode()) != argument:
                raise click.ClickException(
                    f'"{readable[:60]}" is not text in this terminal\'s encoding. '
                    "Set the terminal to UTF-8, and type it again."
                )
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except BrokenPipeError:
            # The reader has gone, as `head` does. click leaves quietly.
            raise
        except OSError as error:
            raise click.ClickException(_explained(error)) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{each.name:<9}", each.get_short_help_str(120)) for each in commands])


@click.group(
    "hexmarch",
    cls=Root,
    commands=[command for commands in SECTIONS.values() for command in commands],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="hexmarch", message="Hexmarch %(version)s")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Run a wargaming club's campaign on a hex map.

    With no command, it opens your campaigns in the browser. To look around first, try: hexmarch demo
    """
    if ctx.invoked_subcommand is None:
        serving.open_my_campaigns()


def _explained(error: OSError) -> str:
    cause = error.strerror or str(error)
    if error.filename is None:
        return f"{cause}. Check that the disk has room and can be written to."
    return f"{str(error.filename)[:300]}: {cause}. Check the name, and that you may use its folder."
