"""Play on what a player can know: chances, hints, mistakes, drills and levels."""
