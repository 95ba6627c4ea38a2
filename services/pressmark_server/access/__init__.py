"""A token to an identity, and an identity to what it may read."""
