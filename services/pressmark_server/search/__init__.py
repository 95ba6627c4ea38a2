"""Recall, verification and fusion."""
