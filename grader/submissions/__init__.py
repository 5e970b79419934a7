"""Work received: from folders, archives, tables and the web app to each student's answers and code."""
