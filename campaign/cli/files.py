"""What comes out of a campaign file: `export`, `backup` and `verify`."""

from pathlib import Path

import click

from campaign.cli import options
from hexmap.refusal import Refusal


@click.command()
@options.campaign_file
@click.option("-o", "--output", "out", required=True, type=options.PATH, metavar="OUT", help=".svg, .png or .json.")
@options.viewer
@options.turn
@options.at_battles
def export(file: Path, out: Path, seat_name: str | None, turn: int | None, at_battles: bool) -> None:
    """Save the board as a picture, or the view as JSON.

    A picture has the title, the turn and a legend. One made with --as is stamped private.
    """
    from campaign.club.snapshots import moment, snapshot
    from campaign.store.file import is_database

    with options.opened(file) as campaign:
        if out.is_file() and (out.samefile(file) or is_database(out)):
            raise Refusal(
                f"{out} is a campaign or another database, and an export would destroy it. Choose another name."
            )
        if not out.suffix:
            raise Refusal(f"{out} does not say what to export. Name a file that ends in .svg, .png or .json.")
        view = campaign.view(options.seat_id(campaign, seat_name), turn, at_battles=at_battles)
        out.write_bytes(snapshot(view, out.suffix))
    click.echo(f"Wrote {out}: {moment(view)}, {f'private to {view.name(view.seat)}' if view.seat else 'public'}.")


@click.command()
@options.campaign_file
@click.option("-o", "--output", "out", required=True, type=options.PATH, metavar="OUT", help="The copy to write.")
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def backup(file: Path, out: Path, force: bool) -> None:
    """Copy a campaign whole, even while it is being served.

    The copy is a campaign file like any other, with every secret and the same links.
    """
    from campaign.club import upkeep

    with options.opened(file) as campaign:
        upkeep.backup(campaign, out, force=force)
    click.echo(f"Wrote {out}. It holds every seat's secrets, so keep it from the players.")


@click.command()
@options.campaign_file
def verify(file: Path) -> None:
    """Check the file, its entries and its dice."""
    from campaign.cli.layout import counted
    from campaign.club import upkeep

    with options.opened(file) as campaign:
        entries, rolls, typed = upkeep.verify(campaign)
    click.echo(f"{file} is sound: {counted(entries, 'entry', 'entries')} and {counted(rolls, 'roll')} checked.")
    if typed:
        click.echo(f"Unchecked, since real dice were typed in: {counted(len(typed), 'roll')}.")
        click.echo("\n".join(f"  Turn {roll.purpose.turn}  {roll}" for roll in typed))
