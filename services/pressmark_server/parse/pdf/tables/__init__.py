"""Finding tables on a page, and their cells."""
