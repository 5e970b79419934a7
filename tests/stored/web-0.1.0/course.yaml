title: A made-up class that used the web app of 0.1.0
