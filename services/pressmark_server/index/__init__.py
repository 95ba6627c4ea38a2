"""Generations, chunk storage and the worker that fills them."""
