"""What is stored about syncs."""
