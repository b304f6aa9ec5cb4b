"""What the pages share: state, sidebar, caching and the player."""
