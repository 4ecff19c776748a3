"""What a situation can expect in any rule set: the clock, logs, rolls, questions and standings."""

from dataclasses import replace

from campaign.club.campaign import Campaign
from campaign.club.situations.expectations import Topics
from campaign.engine.decisions import Decision
from campaign.engine.display import Standing
from campaign.engine.records import Seat
from campaign.engine.seats import decisions_for
from campaign.engine.staging import Fact, Staging, Topic, seats_by_name, viewers
from campaign.engine.state import State, View


def topics_for(campaign: Campaign, staging: Staging) -> Topics:
    def log(state: State, seat: str | None) -> list[str]:
        return [text for line in campaign.log(seat) for text in (*map(str, line.rolls), line.text)]

    def times_rolled(rule: str) -> Fact[None]:
        def count(state: State, _: None) -> int:
            standing = (logged.line for logged in campaign.journal.lines() if not logged.undone)
            return sum(roll.purpose.rule == rule for line in standing for roll in line.rolls)

        return Fact(int, count)

    own: Topics = {
        "campaign": _CAMPAIGN,
        "seats": _SEATS,
        "questions": _QUESTIONS,
        "log": Topic({"says": Fact(str, log, "says"), "never": Fact(str, log, "never")}, viewers),
        "rolls": Topic({rule: times_rolled(rule) for rule in staging.rolls}),
    }
    joined = {
        name: replace(own[name], facts={**own[name].facts, **topic.facts}) if name in own else topic
        for name, topic in staging.topics.items()
    }
    return {**own, **joined}


def _standing(state: State, seat: str) -> Standing:
    return next(row for row in state.rules.screens.standings(View(state)) if row.seat == seat)


def _asked(state: State) -> dict[str, list[Decision]]:
    holders: dict[str, str | None] = {"desk": None, **seats_by_name(state)}
    return {name: decisions_for(View(state, seat)) for name, seat in holders.items()}


def _wording(state: State, asked: list[Decision]) -> list[str]:
    return [text for question in asked for text in (question.text, *(option.label for option in question.options))]


_CAMPAIGN: Topic[None] = Topic(
    {
        "turn": Fact(int, lambda state, _: state.turn),
        "phase": Fact(str, lambda state, _: state.clock.phase),
        "finished": Fact(bool, lambda state, _: state.clock.finished),
        "order": Fact(tuple[str, ...], lambda state, _: tuple(map(state.name, state.rules.order(state)))),
    }
)
_SEATS: Topic[str] = Topic(
    {
        "playing": Fact(bool, lambda state, seat: state.one(Seat, seat).playing),
        "score": Fact(int, lambda state, seat: _standing(state, seat).score),
        "rank": Fact(int, lambda state, seat: _standing(state, seat).rank),
    },
    seats_by_name,
)
_QUESTIONS: Topic[list[Decision]] = Topic(
    {
        "open": Fact(list[str], lambda state, asked: [question.topic for question in asked]),
        "answers": Fact(list[str], lambda state, asked: [option.value for each in asked for option in each.options]),
        "says": Fact(str, _wording, "says"),
        "never": Fact(str, _wording, "never"),
    },
    _asked,
)
