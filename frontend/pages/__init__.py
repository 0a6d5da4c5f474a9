"""The list of pages, and their views."""
