"""Projections of the state: what each viewer may know, already worded."""
