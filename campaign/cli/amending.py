"""`amend`: list old results, preview a change to one, and make it."""

from pathlib import Path

import click

from campaign.cli import options
from hexmap.refusal import Refusal


@click.command()
@options.campaign_file
@click.argument("battle", required=False)
@click.argument("scores", metavar="[ATTACKER DEFENDER]", nargs=-1, type=click.IntRange(0, 100_000))
@click.option("--replay", "how", flag_value="replay", help="Play everything since again, with the same dice.")
@click.option("--patch", "how", flag_value="patch", help="Change only the record, and leave the board as it is.")
@click.option("--reason", metavar="TEXT", help="Why. Everyone will see it in the chronicle.")
@click.option("--sure", is_flag=True, help="Confirm a very high score.")
def amend(
    file: Path, battle: str | None, scores: tuple[int, ...], how: str | None, reason: str | None, sure: bool
) -> None:
    """Change an old result.

    With no BATTLE it lists them. Without --replay or --patch it only previews the public changes.
    """
    from campaign.club.amending import old_battles, preview
    from campaign.engine.commands import ORGANISER, call

    with options.opened(file) as campaign:
        if battle is None:
            lines = [f"{each.id}  {each.title}. {each.outcome}." for each in old_battles(campaign)]
            click.echo("\n".join(lines or ["No result has been applied yet."]))
        elif len(scores) != 2:
            raise Refusal("Give the two true scores after the battle: the attacker's, then the defender's.")
        elif how:
            given = call(
                "amend", battle=battle, attacker=scores[0], defender=scores[1], sure=sure, how=how, reason=reason
            )
            click.echo("\n".join(line.text for line in campaign.do(ORGANISER, given)))
        else:
            seen = preview(campaign, battle, (scores[0], scores[1]), sure=sure)
            click.echo(f"{seen.battle.title}: “{seen.battle.outcome}” would become “{seen.amended.outcome}”.")
            click.echo(seen.obstacle or "\n".join(seen.changes) or "A replay changes nothing on the public board.")
            click.echo(
                f"Nothing is changed yet. Add --reason, and {'--patch' if seen.obstacle else '--replay or --patch'}."
            )
