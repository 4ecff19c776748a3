"""What people do with a campaign: start it, play it, correct it and take snapshots."""
