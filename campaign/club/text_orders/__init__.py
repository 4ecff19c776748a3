"""Orders written as short lines of text, read by the commands' own declarations."""
