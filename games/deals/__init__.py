"""Winnable, graded and daily deals, and verdicts on those that were dealt at random."""
