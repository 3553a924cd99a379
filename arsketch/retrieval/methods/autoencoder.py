"""Hinton and Salakhutdinov's deep autoencoder: restricted Boltzmann machines, unrolled and then fine-tuned.

A layer is one (inputs + 1, outputs) float32 array, whose last row is its bias. Every unit is logistic, but for the
code's, which are linear.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from arsketch.io.console import progress

HIDDEN = (780, 450, 200)
BATCH = 100
EPOCHS = 20  # within these limits on the number of batches
MIN_STEPS, MAX_PRETRAINING_STEPS, MAX_TUNING_STEPS = 60, 1000, 2000


def train_encoder(data: np.ndarray, code_size: int, title: str, seed: int = 0) -> list[np.ndarray]:
    """The encoding half, from (n, d) float32 data between 0 and 1."""
    return fine_tune(pretrain(data, code_size, title, seed), data, title, seed)[: len(HIDDEN) + 1]


def encode(encoder: Sequence[np.ndarray], data: np.ndarray) -> np.ndarray:
    """(n, code size) float32"""
    return _forward(encoder, data, linear=len(encoder) - 1)[-1]


def pretrain(data: np.ndarray, code_size: int, title: str, seed: int = 0) -> list[np.ndarray]:
    """Encoder and decoder: each machine learns from the one below, and is used in both."""
    rng = np.random.default_rng(seed)
    encoder, decoder = [], []
    for depth, size in enumerate(progress((*HIDDEN, code_size), f"Pretraining on {title}")):
        weights, visible_bias, hidden_bias = _boltzmann_machine(data, size, depth == len(HIDDEN), rng)
        encoder.append(np.vstack([weights, hidden_bias]))
        decoder.append(np.vstack([weights.T, visible_bias]))
        data = _logistic(data @ weights + hidden_bias)
    return encoder + decoder[::-1]


def fine_tune(layers: list[np.ndarray], data: np.ndarray, title: str, seed: int = 0) -> list[np.ndarray]:
    """Backpropagates the reconstruction's cross-entropy, with Adam and a learning rate that decays linearly to zero."""
    layers = [layer.copy(order="C") for layer in layers]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    batches = _batches(len(data), MAX_TUNING_STEPS, np.random.default_rng(seed))
    for step, batch in enumerate(progress(batches, f"Fine-tuning on {title}"), 1):
        rate = 1e-3 * (1 - step / len(batches)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for layer, mean, square, gradient in zip(layers, means, squares, gradients(layers, data[batch]), strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (np.square(gradient, out=gradient) - square)
            change = np.divide(mean, np.sqrt(square, out=gradient) + 1e-8, out=gradient)
            layer -= np.multiply(change, rate, out=change)
    return layers


def gradients(layers: Sequence[np.ndarray], data: np.ndarray) -> list[np.ndarray]:
    """The gradient, for each layer, of the mean cross-entropy between each row of `data` and its reconstruction."""
    code = len(layers) // 2 - 1
    activations = _forward(layers, data, linear=code)
    error, result = (activations[-1] - data) / len(data), [np.empty_like(layer) for layer in layers]
    for depth in reversed(range(len(layers))):
        np.matmul(activations[depth].T, error, out=result[depth][:-1])
        result[depth][-1] = error.sum(axis=0)
        if depth:
            error = (
                error
                @ layers[depth][:-1].T
                * (1 if depth == code + 1 else activations[depth] * (1 - activations[depth]))
            )
    return result


def _forward(layers: Sequence[np.ndarray], data: np.ndarray, linear: int) -> list[np.ndarray]:
    activations = [data]
    for depth, layer in enumerate(layers):
        total = activations[-1] @ layer[:-1] + layer[-1]
        activations.append(total if depth == linear else _logistic(total))
    return activations


def _boltzmann_machine(data: np.ndarray, size: int, linear: bool, rng: np.random.Generator) -> list[np.ndarray]:
    """Weights, visible biases and hidden biases, by one step of contrastive divergence, at Hinton's rates."""
    mean_activity = np.clip(data.mean(axis=0), 0.001, 0.999)
    weights = 0.03 * rng.standard_normal((data.shape[1], size), np.float32)
    parameters = [weights, np.log(mean_activity / (1 - mean_activity)), np.zeros(size, np.float32)]
    velocities, rate = [np.zeros_like(parameter) for parameter in parameters], 0.001 if linear else 0.1

    def hidden_from(visible: np.ndarray) -> np.ndarray:
        total = visible @ weights + parameters[2]
        return total if linear else _logistic(total)

    for step, batch in enumerate(_batches(len(data), MAX_PRETRAINING_STEPS, rng)):
        visible = data[batch]
        hidden = hidden_from(visible)
        if linear:
            states = hidden + rng.standard_normal(hidden.shape, np.float32)
        else:
            states = (hidden > rng.random(hidden.shape, np.float32)).astype(np.float32)
        reconstruction = _logistic(states @ weights.T + parameters[1])
        reconstruction_hidden = hidden_from(reconstruction)
        estimates = [
            np.vstack([visible, reconstruction]).T @ (np.vstack([hidden, -reconstruction_hidden]) / len(batch))
            - 2e-4 * weights,
            (visible - reconstruction).mean(axis=0),
            (hidden - reconstruction_hidden).mean(axis=0),
        ]
        for parameter, velocity, gradient in zip(parameters, velocities, estimates, strict=True):
            velocity *= 0.5 if step < MIN_STEPS else 0.9
            velocity += np.multiply(gradient, rate, out=gradient)
            parameter += velocity
    return parameters


def _batches(count: int, max_batches: int, rng: np.random.Generator) -> list[np.ndarray]:
    per_epoch = -(-count // BATCH)
    epochs = (np.array_split(rng.permutation(count), per_epoch) for _ in itertools.count())
    return list(
        itertools.islice(itertools.chain.from_iterable(epochs), min(max(EPOCHS * per_epoch, MIN_STEPS), max_batches))
    )


def _logistic(values: np.ndarray) -> np.ndarray:
    """By tanh, which NumPy has vectorised and which cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * values)
