"""The small trained head that `large` puts on the frozen image-text model."""

import torch

from arsketch.labels import TU_BERLIN_LABELS

WIDTH, QUERIES = 768, 16


class Head(torch.nn.Module):
    """Linear on the model's own embedding, and on what a few learned queries gather from its patches."""

    def __init__(self) -> None:
        super().__init__()
        self.ask = torch.nn.Linear(WIDTH, QUERIES, bias=False)
        self.shrink = torch.nn.Parameter(torch.randn(QUERIES, WIDTH, WIDTH // QUERIES) / WIDTH**0.5)
        self.classify = torch.nn.Sequential(
            torch.nn.BatchNorm1d(2 * WIDTH, affine=False),
            torch.nn.Dropout(0.3),
            torch.nn.Linear(2 * WIDTH, len(TU_BERLIN_LABELS)),
        )

    def forward(self, embeddings: torch.Tensor, patches: torch.Tensor) -> torch.Tensor:
        """(n, 768) and (n, patches, 768) to (n, 250) scores."""
        gathered = self.ask(patches).softmax(dim=1).transpose(1, 2) @ patches
        details = torch.einsum("nqw,qwd->nqd", gathered, self.shrink).flatten(1)
        return self.classify(torch.cat([WIDTH**0.5 * embeddings, details.float()], dim=1))
