"""Batches, traces and the quality report, all derived by query from the catalog and the log."""
