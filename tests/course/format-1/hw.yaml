exercises: [kinds]
