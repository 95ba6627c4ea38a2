"""A ParsedDocument to chunks."""
