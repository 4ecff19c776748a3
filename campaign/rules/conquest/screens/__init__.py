"""What Conquest shows, as plain data. Everything here is made from a view."""
