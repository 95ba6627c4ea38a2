"""Metrics and traces. They name no tenant's text, and no metric names a tenant."""
