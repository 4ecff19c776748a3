"""Settlements: where they stand, what is bought and built in them, and what they earn."""
