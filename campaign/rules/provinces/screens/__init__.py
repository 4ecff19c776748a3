"""What Provinces shows. Every function here takes only a view."""
