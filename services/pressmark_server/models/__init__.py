"""The embedding model and its tokenizer."""
