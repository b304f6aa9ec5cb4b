"""One screen for each idea that a class asks about. Each is a show of the player, with one control."""
