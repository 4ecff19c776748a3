"""Named characters, from their naming to their fall and return."""
