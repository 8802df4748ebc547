"""What any game is: rules, moves, house rules, words and records. Internal."""
