"""Dealings between seats: alliances, trades, and gifts of settlements."""
