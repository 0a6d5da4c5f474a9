"""Friends racing on one deal, each in an ordinary game."""
