"""Files for people and for other systems."""
