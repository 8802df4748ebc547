"""Layout and theme, a file for each screen or widget family. Internal."""
