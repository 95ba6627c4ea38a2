"""Whether two documents say nearly the same thing with a different amount, date or negation."""
