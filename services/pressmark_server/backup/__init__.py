"""Copying out what cannot be derived, and putting it back without what has since been revoked."""
