title: A made-up course with specs of its own, as 0.1.0 left it
