"""Bytes to a ParsedDocument."""
