"""The version of the parser, in a module that is cheap to import."""

# Raise it with any change, here or in the pinned Docling, that could read the same bytes differently.
PARSER_VERSION: str = "4"
