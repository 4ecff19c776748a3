"""Deals between seats: trades, and gifts of settlements."""
