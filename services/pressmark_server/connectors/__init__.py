"""Keeps a source's documents the same as a folder, an S3 prefix or a web site."""
