"""The stored form of a catalog record."""
