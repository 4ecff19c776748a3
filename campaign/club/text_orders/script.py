"""Going through pasted lines in order, and keeping what came of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.club.text_orders.chat import unwrapped
from campaign.engine.fields import quoted
from campaign.engine.records import Seat
from hexmap.refusal import Refusal, listed

MOST_LINES, LONGEST_LINE = 2000, 1000
_MOST_FAULTS = 20


class Read(NamedTuple):
    number: int
    text: str
    seat: str
    words: str = ""
    """How it was understood."""
    problem: str = ""


def follow(lines: Sequence[str], seats: Sequence[Seat], obey: Callable[[str, str], str], seat: str = "") -> list[Read]:
    """`obey` takes a seat and an order, and says how it read that or refuses it. `seat` speaks until one is named."""
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines, and the limit is {MOST_LINES}. Give only the orders.")
    if long := next((number for number, line in enumerate(lines, start=1) if len(line) > LONGEST_LINE), None):
        raise Refusal(f"Line {long} is over {LONGEST_LINE} characters long. Write one order a line.")
    names = listed((each.name for each in seats), "or")
    reads: list[Read] = []
    unknown = False
    for said in unwrapped(lines, seats):
        if said.heading:
            seat, unknown = said.seat, not said.seat
            if unknown:
                problem = f"There is no seat {quoted(said.text)}. Change the name to {names}, or delete the message."
                reads.append(Read(said.number, said.text, "", problem=problem))
        elif seat:
            try:
                reads.append(Read(said.number, said.text, seat, obey(seat, said.text)))
            except Refusal as refusal:
                reads.append(Read(said.number, said.text, seat, problem=str(refusal)))
        elif not unknown:
            unknown = True
            problem = f"No seat is named yet. Begin with a line that is only a seat's name: {names}."
            reads.append(Read(said.number, said.text, "", problem=problem))
    if not reads:
        raise Refusal("There is nothing to read in that. Write a seat's name, and under it one thing a line.")
    return reads


def refuse_faults(reads: Sequence[Read]) -> None:
    faults = [f"Line {read.number}, {quoted(read.text)}: {read.problem}" for read in reads if read.problem]
    if faults:
        more = [f"There are {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
        raise Refusal(
            "\n".join(["Nothing was saved. Mend these lines, and give it again.", *faults[:_MOST_FAULTS], *more])
        )
