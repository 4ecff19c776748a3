"""Records, dice, commands, decisions, the view and the turn. Knows no rule set."""
