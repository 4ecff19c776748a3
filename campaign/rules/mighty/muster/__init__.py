"""Fitting an army to the turn's gains and losses, between the reveal and the battle."""
