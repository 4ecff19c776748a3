"""Campaigns on a hex map: the engine, the rule sets, the file, and the ways in."""
