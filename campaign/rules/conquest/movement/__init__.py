"""The Movement phase: its orders, and its six steps."""
