"""From a table's columns to terms, and the one pass over the rows."""
