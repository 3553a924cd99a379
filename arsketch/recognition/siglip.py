"""The pretrained image-text model behind `large`. It needs the extra `[large]`."""

from collections.abc import Sequence

import cv2
import numpy as np

from arsketch.errors import ArsketchError, missing_extra

MODEL = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"  # the shipped head fits exactly these weights
SIDE = 224
PROMPTS = (
    "a sketch of a {}.",
    "a simple line drawing of a {}.",
    "a child's drawing of a {}.",
    "a doodle of a {}.",
)


class Siglip:
    def __init__(self, precision: str = "float32") -> None:
        try:
            import torch  # noqa: F401  # transformers imports without it, and fails later
            from safetensors import SafetensorError
            from transformers import AutoTokenizer, SiglipModel, logging
        except ImportError as error:
            raise missing_extra("The large recogniser needs PyTorch", "large") from error

        logging.set_verbosity_error()  # it warns about token ids that this model does not use

        def load(offline: bool) -> None:
            self._model = SiglipModel.from_pretrained(
                MODEL, revision=REVISION, dtype=precision, local_files_only=offline
            )
            self._tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION, local_files_only=offline)

        try:
            try:
                load(offline=True)  # once it is downloaded, nothing is asked of the network again
            except (OSError, TypeError, ValueError):
                load(offline=False)
        except OSError as error:
            raise ArsketchError(
                f"Cannot download {MODEL} (810 MB) from Hugging Face. Connect to the internet once, and try again."
            ) from error
        except (RuntimeError, SafetensorError) as error:  # the first is how PyTorch runs out of memory
            raise ArsketchError(
                f"Cannot load {MODEL} ({error}). Free some memory, or delete it from Hugging Face's cache."
            ) from error
        self._model.requires_grad_(False)

    def see(self, pictures: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """For uint8 RGB pictures: (n, 768) float32 unit embeddings and (n, 196, 768) float32 patch features."""
        import torch

        batch = np.array([cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for picture in pictures])
        pixels = torch.from_numpy(batch).permute(0, 3, 1, 2).to(self._model.dtype) / 127.5 - 1
        seen = self._model.vision_model(pixel_values=pixels)
        return _unit(seen.pooler_output.float().numpy()), seen.last_hidden_state.float().numpy()

    def read(self, names: Sequence[str], prompts: Sequence[str] = PROMPTS) -> np.ndarray:
        """(n, 768) float32: for each name, the unit embedding of the prompts about it."""
        embeddings = []
        for name in names:
            texts = [prompt.format(name.replace("-", " ")) for prompt in prompts]
            tokens = self._tokenizer(texts, padding="max_length", max_length=64, truncation=True, return_tensors="pt")
            read = self._model.text_model(input_ids=tokens.input_ids).pooler_output
            embeddings.append(_unit(read.float().numpy()).mean(axis=0))
        return _unit(np.array(embeddings))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
