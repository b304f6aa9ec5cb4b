"""Core results as Plotly figures and as the player's shows.

Figures are plain dicts, which are quicker to build.
"""
