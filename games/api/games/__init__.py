"""Dealing, playing and listing games."""
