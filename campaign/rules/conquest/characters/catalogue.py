"""The records and commands that characters add to Conquest."""

from campaign.rules.conquest.characters import experience, fates, homes, naming, passing, records, recruiting, returns

RECORDS = records.RECORDS
COMMANDS = (
    *naming.COMMANDS,
    homes.muster_special,
    *recruiting.COMMANDS,
    *passing.COMMANDS,
    *fates.COMMANDS,
    *experience.COMMANDS,
    returns.crusade,
)
