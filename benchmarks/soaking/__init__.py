"""The parts of benchmarks/soak.py. docs/soak.md says what it does."""
