"""Map files, one module a format."""
