"""Territories: no map and no turn order, but stakes, allowances and characters who grow."""
