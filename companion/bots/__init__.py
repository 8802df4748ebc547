"""Search that works for any game, and the process that it runs in. Internal."""
