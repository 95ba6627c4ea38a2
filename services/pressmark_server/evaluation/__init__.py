"""How well searches answer: the measures, question files, and the gate that a new generation must pass."""
