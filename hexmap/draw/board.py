"""The second layer: everything that changes in play, in the order in which it is drawn."""

from collections import defaultdict
from collections.abc import Iterator

from hexmap.draw import forces, ground
from hexmap.draw.arrows import arrow_part, is_stub, stub_part
from hexmap.draw.fan import fan_out
from hexmap.draw.lattice import centre, extent
from hexmap.draw.loose_tiles import tile_parts
from hexmap.draw.notes import note_parts
from hexmap.draw.parts import Part, draw_parts
from hexmap.draw.realms import realm_parts
from hexmap.draw.sheet import Memory, Sheet
from hexmap.hexes import Hex
from hexmap.scene import PinMark, Scene


def pins_svg(scene: Scene, memory: Memory | None = None) -> str:
    """Settlements, pins, arrows and battles as a standalone SVG, to lie over the terrain."""
    sheet = Sheet("hxp-", memory)
    draw_parts(sheet, sheet.root, scene.map, board_parts(scene, covers_names=True))
    return sheet.finish(*extent(scene.map), overflow="visible")


def board_parts(scene: Scene, covers_names: bool = False) -> Iterator[Part]:
    """`covers_names` is for a layer over land that still shows the map's own names under settlements."""
    grid, pins = scene.map.grid, defaultdict[Hex, list[PinMark]](list)
    for pin in scene.pins:
        pins[pin.hex].append(pin)
    settled = {settlement.hex for settlement in scene.settlements}
    contested = {battle.hex for battle in scene.battles if battle.pending}
    fans = {
        hex: fan_out(len(pins.get(hex, ())), hex in settled, hex in contested)
        for hex in {*pins, *settled, *(battle.hex for battle in scene.battles)}
    }
    marches, charges, stubs = list[Part](), list[Part](), list[Part]()
    for arrow in sorted(scene.arrows, key=lambda arrow: not arrow.faded):
        if is_stub(grid, arrow, fans):
            stubs.append(stub_part(arrow))
        elif arrow.path:
            urgent = arrow.kind in ("charge", "planned-charge") and not arrow.faded
            (charges if urgent else marches).append(arrow_part(arrow, fans.get(arrow.path[-1])))

    yield from tile_parts(scene)
    yield from realm_parts(scene)
    yield from ground.ground_parts(scene, contested, covers_names)
    yield from marches
    # Under the pieces, so that no note can hide a force.
    yield from note_parts(scene)
    for settlement in scene.settlements:
        yield forces.settlement_part(settlement, fans[settlement.hex].settlement)
    yield from charges
    for settlement in scene.settlements:
        yield forces.name_part(settlement, len(pins.get(settlement.hex, ())) > 1 or settlement.hex in contested)
    for hex in sorted(pins, key=lambda hex: centre(grid, hex)[::-1]):
        yield from map(forces.pin_part, _left_to_right(scene, pins[hex], hex in contested), fans[hex].pins)
    yield from stubs
    for battle in sorted(scene.battles, key=lambda battle: battle.pending):
        yield forces.battle_part(battle, fans[battle.hex])


def _left_to_right(scene: Scene, pins: list[PinMark], contested: bool) -> list[PinMark]:
    """Attackers stand on the side that they charged from, and a seat's pins stand together."""
    if len(pins) == 1:
        return pins
    grid, hex = scene.map.grid, pins[0].hex
    came_from = {
        arrow.banner: centre(grid, arrow.path[-2])[0] - centre(grid, hex)[0] or -1
        for arrow in (scene.arrows if contested else ())
        if arrow.kind == "charge" and len(arrow.path) > 1 and arrow.path[-1] == hex
    }
    return sorted(pins, key=lambda pin: (came_from.get(pin.banner, 0), pin.banner, pin.id))
