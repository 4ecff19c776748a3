"""Provinces: kingdoms of hexes, and sealed orders that are carried out together."""
