title: Files of format 1, which every later release must open
