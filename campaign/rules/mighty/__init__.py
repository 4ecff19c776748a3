"""Mighty: a campaign of five battles between two empires, fought with secret points."""
