"""The Characters and items page, and what it adds to a seat's turn."""

from collections.abc import Iterator

from campaign.engine.commands import texts
from campaign.engine.display import Action, Card, Grid, Section
from campaign.engine.state import View
from campaign.rules.common.timing import at_rest
from campaign.rules.conquest.characters.choices import character_options, item_options
from campaign.rules.conquest.characters.experience import NEXT_RANK, candidates, is_due, needed, visionaries
from campaign.rules.conquest.characters.homes import homebound
from campaign.rules.conquest.characters.records import (
    RANKS,
    Character,
    Promotion,
    Recruit,
    carried_by,
    characters_of,
    commissions,
    companion_of,
    company,
    traits_of,
)
from campaign.rules.conquest.characters.recruiting import capital_of, homes_for, returning
from campaign.rules.conquest.characters.returns import mourned
from campaign.rules.conquest.characters.service import may_lead
from campaign.rules.conquest.characters.specials import in_season, next_season
from campaign.rules.conquest.choices import army_options, in_setup_or_at_rest, is_before, my_settlements
from campaign.rules.conquest.forces import armies_of, is_engaged
from campaign.rules.conquest.items.carrying import free_slots, takes_slot
from campaign.rules.conquest.items.patterns import forge_book, is_unique
from campaign.rules.conquest.items.records import Forging, Pattern
from campaign.rules.conquest.marching import open_portals
from campaign.rules.conquest.records import Army, Item, Settlement
from campaign.rules.conquest.screens.cards import is_open
from campaign.rules.conquest.screens.retinue import item_form, item_in_words, naming_form, rune_fields, summons
from campaign.rules.conquest.setup.muster import not_mustering
from campaign.rules.conquest.tables import tables
from hexmap.refusal import listed


def page(view: View) -> list[Section]:
    seat = view.seat or ""
    everyone = company(view, seat)
    serving = tuple(_serving_card(view, each) for each in everyone if each.army)
    absent = tuple(_absent_card(view, each) for each in everyone if not each.army)
    items = tuple(_item_card(view, item) for item in view.all(Item) if item.seat == seat and item.army)
    named = "Name only those you want to follow. They earn experience, and may return if they fall."
    held = "List an item when you like, or only once it is lost. Nobody else sees what you hold."
    book = tuple(_book_row(view, pattern) for pattern in forge_book(view, seat))
    late = () if at_rest(view) else (Action("fallen-character", "Name one who has fallen"),)
    ordered = tuple(_order_card(view, order) for order in commissions(view, seat) if is_before(view, "place"))
    return [
        *decisions(view, seat),
        *[Section("On order", "They arrive in this turn's Place phase.", ordered)] * bool(ordered),
        Section("Characters", "" if serving else named, serving, actions=tuple(_character_forms(view, seat))),
        *[Section("Fallen and absent", cards=absent, actions=late)] * bool(absent or late),
        Section("Magic items", "" if items else held, items, actions=tuple(_item_forms(view, seat))),
        *[Section("Forge book", grid=Grid(("Item", "Points", "Made", "Another"), book))] * bool(book),
    ]


def _order_card(view: View, order: Recruit | Forging) -> Card:
    home = view.get(Settlement, order.settlement)
    name = order.character.name if isinstance(order, Recruit) else order.design.name
    about = f"{order.points} points{', paid' * order.paid}{f' · {home.name}' if home else ''}"
    cancel = Action("cancel", "Cancel", texts(order=order.id))
    return Card(name, about, actions=(cancel,) * is_open(view, "build"))


def _character_forms(view: View, seat: str) -> Iterator[Action]:
    if armies_of(view, seat) and not in_setup_or_at_rest(view):
        yield naming_form(view, armies_of(view, seat))
    if not_mustering(view) is None:
        had = {each.special for each in company(view, seat)}
        for row in (row for row in homebound(view) if row.value not in had):
            yield Action("muster-special", f"Muster {row.label}", texts(special=row.value))
    if is_open(view, "build"):
        yield Action("recruit", "Buy a character", shown=("name", "rank", "points", "settlement", "leadership"))
        if capital_of(view, seat):
            shown = ("special", "name", "rank", "points", "own", "leadership", "slots")
            yield Action("recruit", "Buy a special character", filled=texts(special="other"), shown=shown)


def _item_forms(view: View, seat: str) -> Iterator[Action]:
    if is_open(view, "build") and (capital := capital_of(view, seat)):
        shown = ("name", "points", "kind", "bearer", "new-bearer", *rune_fields(view, seat))
        yield Action("forge", f"Forge an item in {capital.name}", shown=shown)
    if armies_of(view, seat) and not in_setup_or_at_rest(view):
        yield item_form(view, seat, armies_of(view, seat))
    if at_rest(view) is None:
        shown = ("name", "points", "lost-by", *rune_fields(view, seat)[:1])
        yield Action("lost-item", "Declare an unlisted item lost", shown=shown)


def _neighbours(view: View, army: Army) -> list[Army]:
    """The armies that it can hand things to now."""
    if army.broken or (view.turn and not is_open(view, "movement")):
        return []
    ends = [{*pair} for pair in open_portals(view, army.seat)]
    others = (each for each in armies_of(view, army.seat) if each.id != army.id and not each.broken)
    near = (e for e in others if not view.turn or view.distance(e.hex, army.hex) <= 1 or {e.hex, army.hex} in ends)
    return [each for each in near if not is_engaged(view, each)]


def _serving_card(view: View, character: Character) -> Card:
    army, goal = view.one(Army, character.army), needed(view, character)
    facts = [("Points", str(character.points))] * bool(character.points)
    facts += [("Leadership", str(army.leadership if character.leads else character.leadership))]
    facts += [("Experience", f"{character.experience} of {goal}")] * bool(goal)
    facts += [("Free slots", str(max(0, free_slots(view, character))))]
    facts += [("Wounds", str(character.wounds))] * bool(character.wounds)
    facts += [("Items", ", ".join(map(item_in_words, items)))] if (items := carried_by(view, character)) else []
    notes = [f"{name}: {effect}" for name, effect in character.abilities]
    notes += ["First among equals to take command."] * character.heir
    if order := view.get(Promotion, f"promotion-{character.id}"):
        notes.append(f"Advances for {order.price} after income, once they have {goal} experience.")
    role = "leads" if character.leads else "with"
    return Card(
        character.name, f"{RANKS[character.rank]} · {role} {army.name}", character.seat, army.hex, tuple(facts),
        tuple(notes), tuple(summons(view, character)),
        () if in_setup_or_at_rest(view) else tuple(_orders(view, character, army)),
    )  # fmt: skip


def _orders(view: View, character: Character, army: Army) -> Iterator[Action]:
    this, free = texts(character=character.id), not is_engaged(view, army)
    if free and may_lead(character) and not (character.leads or army.broken or army.shaken):
        yield Action("appoint", "Make general", this)
    if needed(view, character) and view.turn:
        order = view.get(Promotion, f"promotion-{character.id}")
        yield Action("cancel", "Do not advance", texts(order=order.id)) if order else _advance_form(view, character)
    if free and (near := _neighbours(view, army)):
        yield Action("pass-character", "Send to another army", this, options={"to": army_options(view, near)})
    now = texts(
        name=character.name, points=character.points or None, leadership=character.leadership,
        slots=character.slots, heir=character.heir,
    )  # fmt: skip
    yield Action("restate-character", "Correct", this, now)
    if free:
        yield _strike_form(view, character)


def _advance_form(view: View, character: Character) -> Action:
    shown = ("price",) if character.wizard == "none" else ("price", "as-warrior")
    label = f"Advance to {RANKS[NEXT_RANK[character.rank]].lower()}"
    label = label if is_due(view, character) else "Advance when ready"
    return Action("promote", label, texts(character=character.id), shown=shown)


def _strike_form(view: View, character: Character) -> Action:
    """The one choice is shown, so that a stray tap only opens the form."""
    return Action("strike-character", "Strike out", options={"character": character_options(view, [character])})


def _absent_card(view: View, character: Character) -> Card:
    facts = [("Points", str(character.points))]
    facts += [("Keeps", ", ".join(map(item_in_words, items)))] if (items := carried_by(view, character)) else []
    notes = [_prospect(view, character), *(f"{name}: {effect}" for name, effect in character.abilities)]
    if character.crusade:
        notes.append(f"Until then, your armies hate {view.name(character.crusade)}'s faction.")
    return Card(
        character.name, f"{RANKS[character.rank]} · {character.standing}", character.seat, facts=tuple(facts),
        notes=tuple(notes), actions=() if in_setup_or_at_rest(view) else (_strike_form(view, character),),
    )  # fmt: skip


def _prospect(view: View, character: Character) -> str:
    traits, companion = traits_of(view, character), companion_of(view, character)
    if character.standing == "slain":
        return "Never returns."
    if character.home:
        return f"Returns to {view.label(character.home)} when a turn opens with that hex free."
    if character.standing == "away":
        when = "once it is safe" if in_season(traits, view.turn) else f"in turn {next_season(traits, view.turn)}"
        return f"Returns to your capital {when}, for nothing."
    if companion and companion.army and traits.rejoins:
        return f"Rejoins {companion.name} on {traits.rejoins}+, rolled as each turn opens."
    rolled = " This turn's roll succeeded." * (character.available == view.turn)
    return f"May be bought back on {traits.returns}+, rolled as each turn opens.{rolled}"


def _item_card(view: View, item: Item) -> Card:
    army, bearer = view.one(Army, item.army), view.get(Character, item.bearer)
    facts = [("Points", str(item.points))] * bool(item.points) + [("Runes", ", ".join(item.runes))] * bool(item.runes)
    facts += [("Once lost by", item.lost_by)] * bool(item.lost_by)
    notes = ["Its bearer's own, and never given away."] * item.bound
    notes += ["Destroyed. It is made new when its bearer ends a turn in your capital."] * item.spent
    notes += ["Nobody here can use it, so it is only carried."] * (not item.usable)
    where = f"{bearer.name}, with {army.name}" if bearer else f"With {army.name}"
    actions = () if in_setup_or_at_rest(view) or item.bound else tuple(_handling(view, item, army))
    return Card(item.name, where, item.seat, army.hex, tuple(facts), tuple(notes), actions=actions)


def _handling(view: View, item: Item, army: Army) -> Iterator[Action]:
    this, free = texts(item=item.id), not is_engaged(view, army)
    near = [] if item.found else _neighbours(view, army)
    takers = [each for host in (army, *near) for each in characters_of(view, host) if each.id != item.bearer]
    full = (each for each in takers if free_slots(view, each) <= 0)
    options = {
        "bearer": character_options(view, takers),
        "to": army_options(view, [army] * bool(item.bearer) + near),
        "instead": item_options(view, (held for each in full for held in carried_by(view, each) if takes_slot(held))),
    }
    if free and any(options.values()):
        yield Action("pass-item", "Hand over", this, options=options)
    if not item.found and not (item.counted and item.usable):
        yield Action(
            "can-use", "Nobody can use it" if item.usable else "It can be used", this | texts(usable=not item.usable)
        )
    if free and view.turn:
        yield Action("discard", "Discard", this)
    if item.listed_by == item.seat:
        yield Action("strike-item", "Strike out", options={"item": item_options(view, [item])})


def _book_row(view: View, pattern: Pattern) -> tuple[str, ...]:
    design, rules = pattern.design, tables(view).forge
    tiring = rules.scroll_burden if design.kind == "scroll" else rules.burden
    another = f"Yes; the smiths tire on {tiring}+" if tiring else "Yes"
    if pattern.made and is_unique(view, design):
        another = "Never: it is unique"
    elif view.turn < pattern.resumes:
        another = f"From turn {pattern.resumes}"
    return design.name, str(design.points), str(pattern.made), another


def decisions(view: View, seat: str) -> Iterator[Section]:
    """Nothing here holds up a turn, and a seat that names nobody meets only a temple's vision."""
    if at_rest(view) is None and (cards := (*_offers(view, seat), *_visions(view, seat), *_crusades(view, seat))):
        yield Section("Your characters", cards=cards)


def _offers(view: View, seat: str) -> Iterator[Card]:
    for character in returning(view, seat) if is_open(view, "build") else ():
        able = {home.id for home in homes_for(view, character)}
        homes = [option for option in my_settlements(view) if option.value in able]
        shown = (*["settlement"] * (len(homes) > 1), *["points"] * (not character.points))
        label = f"Buy back for {character.points}" if character.points else "Buy back"
        rebuy = Action("rebuy", label, texts(character=character.id), shown=shown, options={"settlement": homes})
        note = (
            "If you do nothing, they roll again next turn." if homes else "You have no settlement that can raise them."
        )
        yield Card(character.name, "Can return this turn", notes=(note,), actions=(rebuy,) * bool(homes))
    for character in company(view, seat):
        if is_due(view, character) and view.get(Promotion, f"promotion-{character.id}") is None:
            note = "You pay the difference in points, and they gain an ability. If you do nothing, they wait."
            yield Card(
                character.name,
                "Has the experience to advance",
                notes=(note,),
                actions=(_advance_form(view, character),),
            )


def _visions(view: View, seat: str) -> Iterator[Card]:
    for army in (army for army in visionaries(view, seat) if not is_engaged(view, army)):
        note = "A champion becomes a hero, or a wizard gains a level, for nothing. It keeps until you use it."
        form = Action("vision", "Use the vision", texts(army=army.id), options={"who": candidates(view, army)})
        yield Card("A temple's vision", army.name, seat, army.hex, notes=(note,), actions=(form,))


def _crusades(view: View, seat: str) -> Iterator[Card]:
    for character in (each for each in mourned(view, seat) if not each.crusade):
        this = texts(character=character.id)
        actions = [
            Action("crusade", f"Crusade against {view.name(foe)}", this | texts(against=foe), shown=())
            for foe in character.foes
        ]
        note = (
            "On a crusade your armies must charge that whole faction on sight, until the fallen returns. If you do "
            "nothing, there is none."
        )
        no = Action("crusade", "No crusade", this | texts(declare=False), shown=())
        yield Card(
            character.name, f"Fell to {listed(map(view.name, character.foes))}", notes=(note,), actions=(*actions, no)
        )
