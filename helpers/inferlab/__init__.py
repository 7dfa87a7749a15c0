"""Helpers for the inferlab lessons: statistics, live figures, exercises and commands."""

from inferlab import garbage

garbage.spare_what_is_loaded()
