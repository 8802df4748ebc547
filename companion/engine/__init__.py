"""The one owner of the game in play: commands go in, and views come out. Internal."""
