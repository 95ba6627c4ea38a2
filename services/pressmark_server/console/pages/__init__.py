"""One module for each page, with its routes. A GET answers with HTML, and a POST with where to go next."""
