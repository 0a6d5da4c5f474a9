"""The search that sees every card: verdicts, winning lines, and where a game was lost."""
