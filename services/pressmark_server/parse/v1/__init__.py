"""The messages that pass within the parse service."""
