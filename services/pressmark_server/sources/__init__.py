"""The source registry, and reading what a file says of its version and date."""
