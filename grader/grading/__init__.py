"""From work and staff's decisions to marks."""
