"""Challenges and their standings."""
