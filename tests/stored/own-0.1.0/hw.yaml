title: Specs of the author
exercises: [roots, gaps]
