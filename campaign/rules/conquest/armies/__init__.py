"""What armies are made of: rosters, list limits, elite units and spawn."""
