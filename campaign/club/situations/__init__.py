"""Situation files: a small position, dice and commands, with what should come of them."""

from campaign.club.situations.playing import play_situation

__all__ = ["play_situation"]
