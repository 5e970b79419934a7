"""What a class's marks show: statistics, frequent wrong answers and copying."""
