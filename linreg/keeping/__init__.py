"""A model apart from its rows: its file, new rows to predict for, and its place in a notebook."""
