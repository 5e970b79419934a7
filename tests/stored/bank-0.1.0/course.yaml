title: Every exercise of 0.1.0, set to made-up students
