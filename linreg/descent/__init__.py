"""Stepping downhill: the update rules, the one loop, and what each rate does."""
