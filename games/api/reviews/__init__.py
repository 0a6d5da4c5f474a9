"""Hints, the coach, reviews and analyses."""
