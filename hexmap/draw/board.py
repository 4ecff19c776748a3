"""The second layer: everything that changes in play."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from hexmap.draw.arrows import draw_arrow, draw_jump, draw_stub, is_hemmed_in
from hexmap.draw.fan import Fan, Slot, fan_out
from hexmap.draw.lattice import Lattice, centre, extent, polygon
from hexmap.draw.lettering import clean, fit, width
from hexmap.draw.loose_tiles import draw_tiles
from hexmap.draw.notes import draw_notes
from hexmap.draw.palette import BLOOD, FIRE, GOLD, INK, PAPER, WHITE, seat_colours
from hexmap.draw.pieces import BATTLE, FOUGHT, PORTAL, START, draw_piece
from hexmap.draw.realms import draw_realms
from hexmap.draw.sheet import Element, Memory, Shape, Sheet, number, place
from hexmap.draw.sites import NAME_ROOM, NAME_SIZE, SITES, halo_group, inside, name_spot
from hexmap.hexes import Hex
from hexmap.scene import Arrow, BattleMark, PinMark, Scene, SettlementMark

_INTENTIONS = ("planned-move", "planned-charge", "planned-support", "support", "halted")
PIN_WORDS = {"army": "army", "garrison": "garrison", "broken": "broken group", "scout": "scout"}


def pins_svg(scene: Scene, memory: Memory | None = None) -> str:
    """Settlements, pins, arrows and battles as a standalone SVG, to lie over the terrain."""
    sheet = Sheet("hxp-", memory)
    draw_board(sheet, sheet.root, scene, covers_names=True)
    return sheet.finish(*extent(scene.map), overflow="visible")


def draw_board(sheet: Sheet, parent: Element, scene: Scene, covers_names: bool = False) -> None:
    """`covers_names` is for a layer over land that still shows the map's own names under settlements."""
    _Board(sheet, parent, scene, covers_names).draw()


def shown_starts(scene: Scene) -> list[Hex]:
    """Starts are advice for setting up, so they go once there are seats."""
    return [] if scene.banners or scene.pins or scene.settlements else sorted(scene.map.hexes_with("start"))


def shading(hexes: str, outline: str) -> list[Shape]:
    return [
        Shape(hexes, "#fff3a8", opacity=0.14),
        Shape(hexes, stroke=GOLD, width=1.3),
        Shape(outline, stroke=INK, width=4),
        Shape(outline, stroke=GOLD, width=2.2),
    ]


class _Board:
    def __init__(self, sheet: Sheet, parent: Element, scene: Scene, covers_names: bool) -> None:
        self.sheet, self.layer, self.scene, self.covers_names = sheet, parent, scene, covers_names
        self.map, self.grid, self.lattice = scene.map, scene.map.grid, Lattice(scene.map.grid)
        self.pins: dict[Hex, list[PinMark]] = defaultdict(list)
        for pin in scene.pins:
            self.pins[pin.hex].append(pin)
        settled = {settlement.hex for settlement in scene.settlements}
        self.contested = {battle.hex for battle in scene.battles if battle.pending}
        fought = {battle.hex for battle in scene.battles}
        self.fans = {
            hex: fan_out(len(self.pins.get(hex, ())), hex in settled, hex in self.contested)
            for hex in {*self.pins, *settled, *fought}
        }

    def draw(self) -> None:
        sheet, scene = self.sheet, self.scene
        draw_tiles(sheet, self.layer, scene)
        self._draw_ground(sheet.group(self.layer, pointer_events="none"))
        marches = sheet.group(self.layer, pointer_events="none")
        # Under the pieces, so that no note can hide a force.
        draw_notes(sheet, self.layer, scene)
        for settlement in scene.settlements:
            self._part(self.layer, self._draw_settlement, settlement, self.fans[settlement.hex].settlement)
        charges = sheet.group(self.layer, pointer_events="none")
        stubs = [
            arrow for arrow in scene.arrows if arrow.kind in _INTENTIONS and is_hemmed_in(self.grid, arrow, self.fans)
        ]
        for arrow in sorted((arrow for arrow in scene.arrows if arrow not in stubs), key=lambda arrow: not arrow.faded):
            urgent = arrow.kind in ("charge", "planned-charge") and not arrow.faded
            end = self.fans.get(arrow.path[-1]) if arrow.path else None
            self._part(charges if urgent else marches, self._draw_arrow, arrow, end)
        names = halo_group(sheet, self.layer)
        names.update({"font_weight": "bold", "stroke_width": 3.2, "stroke_opacity": 0.95})
        for settlement in scene.settlements:
            crowded = len(self.pins.get(settlement.hex, ())) > 1 or settlement.hex in self.contested
            self._part(names, self._draw_name, settlement, crowded)
        for hex in sorted(self.pins, key=lambda hex: centre(self.grid, hex)[::-1]):
            for pin, slot in zip(self._left_to_right(hex), self.fans[hex].pins, strict=True):
                self._part(self.layer, self._draw_pin, pin, slot)
        for arrow in stubs:
            draw_stub(sheet, sheet.group(self.layer, pointer_events="none"), self.grid, arrow)
        for battle in sorted(scene.battles, key=lambda battle: battle.pending):
            self._part(self.layer, self._draw_battle, battle, self.fans[battle.hex])

    def _part(self, parent: Element, draw: Callable[..., None], *marks: Hashable) -> None:
        """`draw` may read only the map and these marks, since it is not called again while they stay the same."""
        self.sheet.part(parent, (draw.__name__, self.map, marks), draw, *marks)

    def _place(self, hex: Hex, slot: Slot | None = None) -> str:
        x, y = centre(self.grid, hex)
        return place(x + slot.x, y + slot.y, slot.scale, slot.turn) if slot else place(x, y)

    def _draw_ground(self, ground: Element) -> None:
        sheet, scene, lattice = self.sheet, self.scene, self.lattice
        draw_realms(sheet, ground, scene)
        if scene.shaded:
            points = {lattice.point(hex) for hex in scene.shaded}
            outline = "".join(polygon(loop) for loop in lattice.outlines(points))
            shaded = sheet.group(ground, class_="shaded", transform=lattice.squeeze)
            sheet.shapes(shaded, shading(lattice.hexagons(sorted(points)), outline))
        for settlement in scene.settlements:
            self._part(ground, self._draw_plot, settlement, self.covers_names)
        field = (Shape(lattice.hexagon, "#f7c9a8", FIRE, 26, 0.38), Shape(lattice.hexagon, "#f9dcc0", BLOOD, 3))
        for hex in sorted(self.contested):
            sheet.symbol(ground, "field", field, transform=self._place(hex))
        for a, b in scene.portals:
            draw_jump(sheet, sheet.group(ground, opacity=0.55), centre(self.grid, a), centre(self.grid, b))
        for hex in sorted({hex for pair in scene.portals for hex in pair}):
            sheet.symbol(ground, "portal", PORTAL, class_="portal", transform=self._place(hex))
        for hex in shown_starts(scene):
            sheet.symbol(ground, "start", START, class_="start", transform=self._place(hex))

    def _draw_plot(self, ground: Element, settlement: SettlementMark, covers_name: bool) -> None:
        hexagon, colour = self.lattice.hexagon, seat_colours(settlement.banner.colour)[0]
        plot = (
            Shape(hexagon, PAPER, opacity=0.45),
            Shape(hexagon, None, opacity=0.22),
            Shape(hexagon, stroke="currentColor", width=2.4),
        )
        where = self._place(settlement.hex, Slot(0, 0, 0.96))
        self.sheet.symbol(ground, "plot", plot, fill=colour, color=colour, transform=where)
        if covers_name:
            self._cover_old_name(ground, settlement.hex)

    def _draw_arrow(self, parent: Element, arrow: Arrow, end: Fan | None) -> None:
        draw_arrow(self.sheet, parent, self.grid, arrow, {arrow.path[-1]: end} if end else {})

    def _draw_settlement(self, parent: Element, settlement: SettlementMark, slot: Slot | None) -> None:
        hex, banner, name, level = settlement
        title = f"{name}, {level} of {banner.name}" if name else f"{level.capitalize()} of {banner.name}"
        group = self.sheet.group(parent, title, class_="settlement", data_hex=self.map.label(hex))
        draw_piece(self.sheet, group, level, banner, self._place(hex, slot))

    def _old_name(self, hex: Hex) -> str:
        return next((site.name for site in self.map.sites_at(hex) if site.name and site.kind in SITES), "")

    def _cover_old_name(self, ground: Element, hex: Hex) -> None:
        if name := fit(self._old_name(hex), NAME_SIZE, NAME_ROOM):
            (x, y), half = name_spot(self.map, hex, name), width(name, NAME_SIZE) / 2 - 4
            d = f"M{number(x - half)} {number(y - 3)}h{number(2 * half)}"
            self.sheet.path(ground, d, stroke=PAPER, stroke_width=13)

    def _draw_name(self, names: Element, settlement: SettlementMark, crowded: bool) -> None:
        (x, y), (right, bottom), size = centre(self.grid, settlement.hex), extent(self.map), 12.5
        name = fit(settlement.name or self._old_name(settlement.hex), size, 110)
        drop = 34 if crowded else 26
        self.sheet.text(names, name, inside(x, width(name, size) * 1.08, right), min(y + drop, bottom - 2), size)

    def _left_to_right(self, hex: Hex) -> list[PinMark]:
        """Attackers stand on the side that they charged from, and a seat's pins stand together."""
        pins = self.pins[hex]
        if hex not in self.contested:
            return sorted(pins, key=lambda pin: (pin.banner, pin.id)) if len(pins) > 1 else pins
        x = centre(self.grid, hex)[0]
        came_from = {
            arrow.banner: centre(self.grid, arrow.path[-2])[0] - x or -1
            for arrow in self.scene.arrows
            if arrow.kind == "charge" and len(arrow.path) > 1 and arrow.path[-1] == hex
        }
        return sorted(pins, key=lambda pin: (came_from.get(pin.banner, 0), pin.banner, pin.id))

    def _draw_pin(self, parent: Element, pin: PinMark, slot: Slot) -> None:
        sheet, kind = self.sheet, PIN_WORDS[pin.kind]
        title = f"{pin.name}, {kind} of {pin.banner.name}" if pin.name else f"{kind.capitalize()} of {pin.banner.name}"
        title += f" ({pin.caption})" if pin.caption else ""
        group = sheet.group(parent, title, class_="pin", data_force=clean(pin.id), data_hex=self.map.label(pin.hex))
        leaning = slot._replace(turn=slot.turn - 14) if pin.kind == "broken" else slot
        draw_piece(sheet, group, pin.kind, pin.banner, self._place(pin.hex, leaning))
        if caption := fit(pin.caption, 9.5, 40):
            half = max(width(caption, 9.5) / 2 - 2, 1)
            tag = sheet.group(group, transform=self._place(pin.hex, slot._replace(turn=0)))
            sheet.path(tag, f"M{number(-half)} 15h{number(2 * half)}", stroke=INK, stroke_width=10)
            sheet.text(tag, caption, 0, 18, 9.5, WHITE, text_anchor="middle", font_weight="bold")

    def _draw_battle(self, parent: Element, battle: BattleMark, fan: Fan) -> None:
        aside = Slot(-17, -19, 0.52) if fan.pins or fan.settlement or fan.battle else Slot(0, 0, 0.75)
        name, shapes, slot = ("battle", BATTLE, fan.battle) if battle.pending else ("fought", FOUGHT, aside)
        label = self.map.label(battle.hex)
        group = self.sheet.group(parent, battle.title, class_="battle", data_battle=clean(battle.id), data_hex=label)
        self.sheet.symbol(group, name, shapes, transform=self._place(battle.hex, slot))
