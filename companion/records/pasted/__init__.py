"""Records and moves as people paste them, from a notes app, a chat or a spreadsheet."""
