"""Hexes, terrain, the map's graph, and the generating, reading and drawing of maps. Knows no campaign."""
