"""Hints, the coach, and what is found in a game once it has ended."""
