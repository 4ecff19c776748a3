"""What Mighty shows, as plain data made from a view."""
