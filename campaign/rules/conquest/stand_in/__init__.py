"""A player of sorts, who sees only what its seat sees."""
