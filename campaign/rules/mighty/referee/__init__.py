"""A referee for the battle game: the players move the models, and it keeps the dice, scores and losses."""
