"""Pictures of maps and boards. The only package that imports svgwrite."""
