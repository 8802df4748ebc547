"""`make bench`: the real program beside a stock Kivy app. docs/develop/performance.md gives the method."""
