"""The languages, their catalogs, and which one a visitor gets."""
