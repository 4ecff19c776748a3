"""`roster`: what Hexmarch makes of an army list, with no campaign."""

from pathlib import Path

import click

from campaign.cli import options


@click.command()
@click.argument("file", type=options.PATH)
@options.as_json
def roster(file: Path, as_json: bool) -> None:
    """Read an army list, and show its units and points.

    FILE is from BattleScribe or New Recruit (.ros, .rosz, .json), Old World Builder (.json) or a spreadsheet (.csv,
    .tsv, .xlsx), or is lines of name, points and category. To put it on an army:

    \b
    hexmarch do spring.hexmarch --as Ann roster army="First Army" units=@FILE
    """
    from campaign.cli.layout import counted, table
    from campaign.rosters import open_roster

    read = open_roster(file)
    for note in read.notes:
        click.echo(note, err=True)
    if as_json:
        options.echo_json({"points": read.points, "units": [unit._asdict() for unit in read.units]})
        return
    width = max(len(str(unit.points)) for unit in read.units)
    rows = table((unit.name, f"{unit.points:>{width}}", unit.category) for unit in read.units)
    summary = f"{counted(len(read.units), 'unit')}, {read.points} points"
    click.echo("\n".join([f"{read.title}: {summary}" if read.title else summary, *rows]))
