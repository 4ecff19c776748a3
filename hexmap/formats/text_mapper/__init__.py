"""Text Mapper: a line of words for each hex, and paths through them. Its hexes are flat, even columns lower."""
