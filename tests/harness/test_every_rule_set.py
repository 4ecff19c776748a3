import pytest

from campaign.club.catalogue import record_kinds
from campaign.engine.records import Record
from campaign.rules import REFEREES, REGISTRY, rule_set


@pytest.mark.parametrize("rules", REGISTRY | REFEREES)
def test_every_kind_of_record_says_who_sees_it(rules):
    assert [kind for kind in record_kinds(rule_set(rules)) if kind.audience is Record.audience] == []
