"""The one owner of the table: `decide` takes commands in, and `view` gives projections out."""
