"""Measures the numbers that pass through the default model, and writes the scales that let it run in 8 bits.

The texts are this repository's sample files and docs, and random tokens, which stand in for every other language.
"""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from pressmark_server.models.bert import Bert, op, ov  # Imported there, OpenVINO reports nothing.
from pressmark_server.models.eight_bits import LEVELS, scales_path
from pressmark_server.models.files import ModelFiles
from pressmark_server.models.names import ModelName
from pressmark_server.models.network import Padded
from pressmark_server.models.tokenizer import Tokenizer
from pressmark_server.parse.pipeline import parse_file
from pressmark_server.settings import Settings
from pressmark_server.settings.models import DEFAULT_MODEL

ROOT = Path(__file__).parent.parent
# Inputs differ a hundredfold in range. At 1 each would use all its levels, and its weights would have too few.
# Of 0.5, 0.7 and 0.85, this one kept the vectors closest.
EVENNESS = 0.7
LENGTHS = (4, 8, 16, 32, 64, 128, 256)


class Tapped(Bert):
    """Keeps the input of each dense layer."""

    def __init__(self, files):
        super().__init__(files, "embed", {})
        self.inputs = {}

    def _dense(self, states, name):
        self.inputs[name] = states
        return super()._dense(states, name)

    def largest_weights(self, name):
        """For each input, over the layers that share it, so that they can share its rounding too."""
        sharing = [other for other, states in self.inputs.items() if states is self.inputs[name]]
        return np.abs(np.concatenate([self._weight(f"{other}.weight") for other in sharing])).max(axis=0)


def sample_rows(tokenizer):
    files = [*(ROOT / "examples" / "handbook").iterdir(), *(ROOT / "docs").glob("[a-f]*.md")]
    files += [path for path in (ROOT / "tests" / "data").glob("*.*") if path.suffix not in (".json", ".pdf", ".png")]
    chance = random.Random(0)
    for path in sorted(files):
        text = "\n".join(block.text for block in parse_file(path.name, path.read_bytes()).document.blocks)
        start, *tokens, end = tokenizer.encode(text)
        for length in chance.sample(LENGTHS, 3):
            first = chance.randrange(max(1, len(tokens) - length))
            yield [start, *tokens[first : first + length], end]
    for length in LENGTHS * 10:
        # Low ids are the common tokens.
        yield [start, *(int(4 * 62_500 ** chance.random()) for _ in range(length)), end]


def main():
    name, cache_dir = ModelName.parse(DEFAULT_MODEL), Settings().cache_dir
    network = Tapped(ModelFiles(name, cache_dir))
    parameters = network.graph().get_parameters()
    # The last layer computes only the first token, which costs next to nothing and is the most sensitive.
    last = list(network.inputs)[-1].removesuffix("output.dense")
    layers = [layer for layer in network.inputs if not layer.startswith(last) or layer.endswith(("key", "value"))]
    tapped = ov.Model([op.result(network.inputs[layer]) for layer in layers], parameters)
    request = ov.Core().compile_model(tapped, "CPU", {"INFERENCE_PRECISION_HINT": "f32"}).create_infer_request()

    seen = defaultdict(list)
    for row in sample_rows(Tokenizer(DEFAULT_MODEL, cache_dir)):
        outputs = request.infer(network.feed(Padded(np.array([row]), np.ones((1, len(row)), np.bool_), None)))
        for layer, [values] in zip(layers, outputs.to_tuple(), strict=True):
            seen[layer].append([values.min(axis=0), values.max(axis=0), values.mean(axis=0)])

    scales = {}
    for layer, rows in seen.items():
        lows, highs, means = np.stack(rows, axis=1)
        low, high = lows.min(axis=0), highs.max(axis=0)
        span = np.maximum(high - low, 0.01)
        share = span**EVENNESS / network.largest_weights(layer) ** (1 - EVENNESS)
        reach = share * (span / share).max()
        # The levels that an input does not need lie half on each side, for values that the samples did not have.
        scales[layer] = np.array([(low + high - reach) / 2, reach / (LEVELS - 1), means.mean(axis=0)], np.float16)
    np.savez_compressed(scales_path(name), **scales)


if __name__ == "__main__":
    main()
