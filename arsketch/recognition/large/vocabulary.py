"""SigLIP 2's embeddings of names. Those of common nouns are stored; any other needs the extra `[large]`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from arsketch.errors import ArsketchError, missing_extra
from arsketch.geometry import unit_rows
from arsketch.io.archives import open_archive
from arsketch.io.console import progress
from arsketch.io.files import ASSETS, REINSTALL
from arsketch.labels import label_key

FILE, KIND, VERSION = "nouns.npz", "vocabulary", 1
MODEL = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"  # the shipped image side belongs to exactly these weights
PROMPT = "a child's drawing of a {}."
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"))


def stored_embedding(name: str) -> np.ndarray | None:
    """The (768,) float32 unit embedding of a built-in label or a common English noun, singular or plural."""
    row_of, mean, differences = _stored()
    keys = (label_key(name.casefold().removesuffix(plural) + singular) for plural, singular in _PLURALS)
    row = next((row_of[key] for key in keys if key in row_of), None)
    return None if row is None else unit_rows(mean + differences[row])


def embed_names(names: Sequence[str]) -> np.ndarray:
    """(n, 768) float32 unit embeddings. The text model is loaded only if a name is not stored."""
    embeddings = {name: stored_embedding(name) for name in names}
    if unknown := [name for name, embedding in embeddings.items() if embedding is None]:
        model, tokenizer = load_text_model(unknown[0])
        for name in progress(unknown, "Reading the words"):
            embeddings[name] = unit_rows(model(input_ids=tokenize(tokenizer, [name])).pooler_output.numpy()[0])
    return np.array([embeddings[name] for name in names])


def tokenize(tokenizer: Any, names: Sequence[str], prompt: str = PROMPT) -> Any:
    """An (n, 64) tensor. The model was trained on lower case, padded to this length."""
    prompts = [prompt.format(name.lower()) for name in names]
    return tokenizer(prompts, padding="max_length", max_length=64, truncation=True, return_tensors="pt").input_ids


def load_text_model(wanted_for: str) -> tuple[Any, Any]:
    """The text model and its tokenizer. `wanted_for` is the name to blame in an error."""
    try:
        import torch  # noqa: F401  # transformers imports without it, and fails later
        from safetensors import SafetensorError
        from transformers import AutoTokenizer, SiglipTextModel, logging
    except ImportError as error:
        need = f"{wanted_for!r} is not among the common English nouns that are built in. Other words need PyTorch"
        raise missing_extra(need, "large") from error
    logging.set_verbosity_error()  # it warns about token ids that this model does not use

    def load(offline: bool) -> tuple[Any, Any]:
        where = {"revision": REVISION, "local_files_only": offline}
        model = SiglipTextModel.from_pretrained(MODEL, **where).requires_grad_(False)
        return model, AutoTokenizer.from_pretrained(MODEL, **where)

    try:
        try:
            return load(offline=True)  # once it is downloaded, nothing is asked of the network again
        except (OSError, TypeError, ValueError):
            return load(offline=False)
    except OSError as error:
        raise ArsketchError(
            f"{wanted_for!r} is not a built-in noun, and {MODEL} (1.5 GB) cannot be downloaded from Hugging Face. "
            "Connect to the internet once, and try again."
        ) from error
    except (RuntimeError, SafetensorError) as error:  # the first is how PyTorch runs out of memory
        raise ArsketchError(
            f"Cannot load {MODEL} ({error}). Free some memory, or delete it from Hugging Face's cache."
        ) from error


@cache
def _stored() -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    with open_archive(ASSETS / FILE, KIND, VERSION, REINSTALL) as (header, arrays):
        rows = {key: row for row, key in enumerate(header["keys"])}
        return rows, arrays["mean"], arrays["differences"] * arrays["steps"]
