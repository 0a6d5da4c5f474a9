"""Sessions, options, tokens, devices, joins, exports and imports."""
