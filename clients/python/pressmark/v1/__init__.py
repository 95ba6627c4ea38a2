"""Stubs generated from the contract in protos/pressmark/v1."""
