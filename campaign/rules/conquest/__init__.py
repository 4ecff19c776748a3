"""Conquest: armies march over a hex map, found and take settlements, and fight their battles on a table."""
