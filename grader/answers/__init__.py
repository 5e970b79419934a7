"""Reading and marking typed answers."""
