"""What stands between a parse result and its readers: the checks that may hold it, and the corrections to it."""
