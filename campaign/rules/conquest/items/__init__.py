"""Magic items: making them, carrying them and losing them."""
