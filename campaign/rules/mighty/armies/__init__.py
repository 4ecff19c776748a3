"""Units and armies: classes, abilities, prices and limits. Nothing here needs a campaign."""
