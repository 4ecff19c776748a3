"""Placing settlements and mustering troops, before turn 1 or for a seat that joins later."""
