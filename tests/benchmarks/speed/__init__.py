"""`make bench`: the real program beside a stock Kivy app. docs/performance.md gives the method."""
