"""Tiled's hexagonal maps, as XML (.tmx) and as JSON (.tmj)."""
