"""Pictures and JSON of any moment, for any viewer."""

import json
from dataclasses import replace

from campaign.assets import assets_root
from campaign.club.marks import notes
from campaign.club.summary import summary
from campaign.engine.fields import quoted
from campaign.engine.state import View
from hexmap.refusal import Refusal, listed
from hexmap.scene import Scene

SUFFIXES = (".svg", ".png", ".json")


def moment(view: View) -> str:
    """The turn and phase, in words."""
    clock = view.clock
    if clock.finished:
        return f"Finished after turn {clock.turn}"
    phase = view.rules.phase(clock.phase).title
    return f"Turn {clock.turn} of {view.settings.turns} · {phase}" if clock.turn else f"Set-up · {phase}"


def scene(view: View) -> Scene:
    """The rule set's scene, titled, and stamped if it is private or incomplete."""
    stamp = ""
    if view.seat:
        stamp = f"Private: {view.name(view.seat)}'s view"
    elif view.settings.secrets == "fog" and not view.revealed:
        stamp = "Fog: no forces are shown"
    drawn = view.rules.screens.scene(view)
    return replace(drawn, title=view.settings.title, subtitle=moment(view), stamp=stamp, notes=notes(view))


def snapshot(view: View, suffix: str) -> bytes:
    """A view as the bytes of a file with this suffix."""
    suffix = suffix.lower()
    if suffix not in SUFFIXES:
        raise Refusal(f"Hexmarch cannot export {quoted(suffix)} files. End the name in {listed(SUFFIXES, 'or')}.")
    if suffix == ".json":
        return (json.dumps(summary(view), ensure_ascii=False, indent=2) + "\n").encode()
    from hexmap import draw

    svg = draw.snapshot_svg(scene(view))
    return svg.encode() if suffix == ".svg" else draw.png(svg, fonts=assets_root() / "static" / "fonts")
