"""The solver's processes, and the runner of background work. Nothing here imports Numba."""
