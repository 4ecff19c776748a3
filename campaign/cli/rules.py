"""Questions about the rules that need no campaign: `rules victory` and `situation`."""

from pathlib import Path

import click

from campaign.cli import options
from hexmap.refusal import Refusal


@click.group()
def rules() -> None:
    """Work out a rule, with no campaign."""


# Unknown options pass as arguments, so that a negative number is refused as one.
@rules.command(context_settings={"ignore_unknown_options": True})
@click.argument("points_a", type=click.IntRange(min=1))
@click.argument("points_b", type=click.IntRange(min=1))
@click.argument("score_a", type=click.IntRange(min=0))
@click.argument("score_b", type=click.IntRange(min=0))
@options.as_json
def victory(points_a: int, points_b: int, score_a: int, score_b: int, as_json: bool) -> None:
    """Say who won a Conquest battle, from each side's army points and score."""
    from campaign.rules.conquest.combat.victory import judge

    verdict = judge(points_a, points_b, score_a, score_b)
    winner = None if verdict.winner is None else "ab"[verdict.winner]
    if as_json:
        options.echo_json({"winner": winner, "needs": verdict.needs})
        return
    click.echo(f"{winner.upper()} wins." if winner else "A draw.")
    for side, need in zip("AB", verdict.needs, strict=True):
        click.echo(f"{side} {f'must lead by {need}' if need > 0 else f'may trail by {-need}'} to win.")
    if 0 in (score_a, score_b):
        click.echo("A side that scores nothing cannot win, and loses to any score.")


@rules.command(context_settings={"ignore_unknown_options": True})
@click.argument("score_a", type=int)
@click.argument("score_b", type=int)
@options.as_json
def odds(score_a: int, score_b: int, as_json: bool) -> None:
    """Give the chances of a Mighty close combat, from two modified fighting scores."""
    from campaign.rules.mighty.referee.odds import Hand, combat_odds

    chances = combat_odds(Hand(score_a), Hand(score_b))
    if as_json:
        options.echo_json({name: float(chance) for name, chance in chances._asdict().items()})
        return
    for label, chance in zip(("A doubles B", "A wins", "A draw", "B wins", "B doubles A"), chances, strict=True):
        click.echo(f"{label:<11} {float(chance):>6.1%}  {chance * 36!s:>2}/36")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.PATH)
@click.pass_context
def situation(ctx: click.Context, files: tuple[Path, ...]) -> None:
    """Play situation files, and compare what they expect.

    A situation is a small map, forces, dice and commands, with what should come of them.
    """
    from campaign.club.situations import play_situation

    failed = 0
    for file in files:
        try:
            failures = play_situation(file)
        except Refusal as refusal:
            click.ClickException(str(refusal)).show()
            failed += 1
            continue
        click.echo("\n  ".join([f"{'FAILED' if failures else 'ok':<6} {file}", *failures]))
        failed += bool(failures)
    click.echo(f"{len(files) - failed} passed, {failed} failed")
    ctx.exit(1 if failed else 0)
