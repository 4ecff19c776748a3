"""What armies are made of, and how their owners change that."""
