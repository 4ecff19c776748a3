"""The records and commands that magic items add to Conquest."""

from campaign.rules.conquest.items import forging, listing, records

RECORDS = records.RECORDS
COMMANDS = (forging.forge, *listing.COMMANDS)
