"""A game being played: applies, saves and undoes moves, and tells its listeners. Internal."""
