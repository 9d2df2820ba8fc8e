"""BERT in numpy, for models that are published without an ONNX file. It saves installing torch."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.local_models.files import ModelFiles, ModelUnavailable

Floats = NDArray[np.float32]


class Bert:
    def __init__(self, files: ModelFiles) -> None:
        config = json.loads(files.config.read_bytes())
        if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
            raise ModelUnavailable("Only BERT models run from model.safetensors. Use an ONNX export.")
        self.layers: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self.weights = _read_safetensors(files.weights)

    def __call__(self, ids: list[int], type_ids: list[int]) -> Floats:
        """A classifier's logits, or else a vector for each token."""
        states = self._normalise(
            "embeddings",
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][: len(ids)]
            + self.weights["embeddings.token_type_embeddings.weight"][type_ids],
        )
        for number in range(self.layers):
            layer = f"encoder.layer.{number}"
            attended = self._linear(f"{layer}.attention.output.dense", self._attend(layer, states))
            states = self._normalise(f"{layer}.attention.output", states + attended)
            inner = _gelu(self._linear(f"{layer}.intermediate.dense", states))
            states = self._normalise(f"{layer}.output", states + self._linear(f"{layer}.output.dense", inner))
        if "classifier.weight" in self.weights:
            return self._linear("classifier", np.tanh(self._linear("pooler.dense", states[0])))
        return states

    def _attend(self, layer: str, states: Floats) -> Floats:
        query, key, value = (
            self._linear(f"{layer}.attention.self.{part}", states)
            .reshape(len(states), self.heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Floats = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(0, 1).reshape(states.shape)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        return inputs @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normalise(self, name: str, inputs: Floats) -> Floats:
        centred = inputs - inputs.mean(axis=-1, keepdims=True)
        scaled: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + self.epsilon)
        return scaled * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]


def _gelu(x: Floats) -> Floats:
    # The usual approximation, as numpy has no erf.
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x))), np.float32)


def _read_safetensors(path: Path) -> dict[str, Floats]:
    """Mapped, not read: most of a multilingual model is a vocabulary of which little is used."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int.from_bytes(data[:8].tobytes(), "little")
    weights = {}
    for name, tensor in json.loads(data[8:start].tobytes()).items():
        if kind := {"F32": "<f4", "F16": "<f2"}.get(tensor.get("dtype")):
            first, last = tensor["data_offsets"]
            values = data[start + first : start + last].view(kind).reshape(tensor["shape"])
            # Matrix products on unaligned data are many times slower.
            weights[name.removeprefix("bert.")] = np.require(values, np.float32, ["ALIGNED"])
    return weights
