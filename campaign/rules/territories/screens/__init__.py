"""What Territories shows. Each function takes only a view."""
