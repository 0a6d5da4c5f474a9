"""Keeping every stored total equal to a recount of the games."""
