"""A player's statistics, and the site's."""
