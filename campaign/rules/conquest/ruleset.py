"""Conquest, put together."""

from campaign.engine.ruleset import Page, RuleSet, Screens, StandIn, Umpire
from campaign.rules.common.naming import faction_option
from campaign.rules.conquest import (
    adventure,
    alliances,
    build,
    cork_board,
    corrections,
    ending,
    fortifications,
    initiative,
    obstacles,
    phases,
    pins,
    rally,
    records,
    redrawing,
    reorganising,
    spells,
    standing_orders,
    turn_records,
)
from campaign.rules.conquest.accounts import Account, books
from campaign.rules.conquest.armies import honours, rosters
from campaign.rules.conquest.characters import catalogue as characters
from campaign.rules.conquest.combat import losses
from campaign.rules.conquest.demo import DEMO
from campaign.rules.conquest.diplomacy import offers
from campaign.rules.conquest.items import catalogue as items
from campaign.rules.conquest.movement import journeys, orders, reactions
from campaign.rules.conquest.screens import agenda, board, company, diplomacy, forces, lore, realm, sheet, summary
from campaign.rules.conquest.setup import enlisting, muster, placement
from campaign.rules.conquest.stand_in import player
from campaign.rules.conquest.tables import BOOK, tables

RULES = RuleSet(
    name="conquest",
    title="Conquest",
    turns=20,
    records=(Account, *records.RECORDS, *turn_records.RECORDS, *characters.RECORDS, *items.RECORDS, *enlisting.RECORDS),
    book=BOOK,
    commands=(
        *placement.COMMANDS,
        *enlisting.COMMANDS,
        *muster.COMMANDS,
        *orders.COMMANDS,
        journeys.journey,
        reactions.react,
        rally.order_rally,
        *build.COMMANDS,
        fortifications.fortify,
        spells.order_cast,
        *reorganising.COMMANDS,
        *rosters.COMMANDS,
        *standing_orders.COMMANDS,
        *losses.COMMANDS,
        honours.report_honours,
        *characters.COMMANDS,
        *items.COMMANDS,
        *adventure.COMMANDS,
        obstacles.choose_reward,
        *alliances.COMMANDS,
        *offers.COMMANDS,
        ending.stop,
        *corrections.COMMANDS,
        ending.restart,
        initiative.set_modifier,
    ),
    begin=muster.begin,
    join=muster.join,
    factions=lambda world: [faction_option(id) for id in tables(world).factions],
    setup=phases.SETUP,
    phases=phases.PHASES,
    order=initiative.seat_order,
    wanted=phases.wanted,
    tidy=pins.pin_up,
    ending=ending.ending,
    umpire=Umpire(winner=losses.winner, roll=losses.roll_result, unusual_score=60, recount=corrections.recount),
    stand_in=StandIn(player.orders, player.answer),
    allies=records.friends,
    newsworthy=("alliance", "gift", "spell", "name", "ending"),
    battle_limit="battles.limit",
    entering=cork_board.ENTERING,
    order_examples=(
        "move First Army to 0304",
        "Second Army charge 0506",
        "Third Army hold",
        "react Third Army flee",
        "buy 500 in Rookford",
        "upgrade Rookford",
    ),
    survey=redrawing.SURVEY,
    demo=DEMO,
    staging="campaign.rules.conquest.staging",
    screens=Screens(
        scene=board.scene,
        summary=summary.summary,
        seat_summary=summary.seat_summary,
        agenda=agenda.agenda,
        pages=(
            Page("forces", "Forces", forces.page),
            Page("settlements", "Settlements", realm.page),
            Page("characters", "Characters and items", company.page),
            Page("diplomacy", "Diplomacy", diplomacy.page),
            Page("lost-list", "Lost list", lore.page, seats_only=False),
        ),
        inspect=board.inspect,
        books=books,
        targets=board.targets,
        sheet=sheet.sheet,
        standings=ending.standings,
    ),
)
