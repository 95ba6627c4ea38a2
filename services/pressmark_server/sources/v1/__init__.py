"""What the registry stores."""
