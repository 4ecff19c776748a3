"""The eighteen empires, as data over general traits. Nothing here needs a campaign."""
