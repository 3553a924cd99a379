"""The segmenter: a small U-Net, and a perceptron that reads its features at any pixel together with the colour there.

Each pixel gets the log-odds that it is part of a thing, and an embedding. The log-odds that two pixels are of one
thing are `SAME_PLACE` less their squared distance. The embedding includes the box that the pixel expects its thing
to have, which lets a convolutional network tell two like things apart.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from arsketch.recognition.segmenter import SAME_PLACE, SIDE
from training.scenes.compose import KIND_NAMES

FREE_DIMENSIONS = 8


def _convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = _convolution(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


class Segmenter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(_convolution(64, 32, 1), _Residual(32)),
                nn.Sequential(_convolution(32, 64, stride=2), _Residual(64)),
                nn.Sequential(_convolution(64, 96, stride=2), _Residual(96), _Residual(96)),
                nn.Sequential(_convolution(96, 128, stride=2), _Residual(128), _Residual(128)),
            ]
        )
        self.positions = nn.Parameter(0.1 * torch.randn(1, 64, SIDE // 8, SIDE // 8))
        self.narrow = nn.ModuleList([_convolution(128, 96, 1), _convolution(96, 64, 1)])
        self.up = nn.ModuleList([nn.Sequential(_Residual(96), _Residual(96)), _Residual(64)])
        self.head = nn.Sequential(nn.Linear(32 + 64 + 5, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU())
        self.output = nn.Linear(128, 1 + 4 + FREE_DIMENSIONS + 1 + len(KIND_NAMES))
        self.box_weight = nn.Parameter(torch.tensor(1.0))

    def forward(self, pictures: Tensor, points: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(b, n) log-odds, (b, n, d) embeddings and (b, n, kinds) scores, from what `segmenter_input` gives."""
        return self.predict(pictures, points)[:3]

    def predict(self, pictures: Tensor, points: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """As `forward`, and then the (b, n, 4) distances to the box's sides."""
        blocks = pictures.reshape(-1, SIDE // 4, 4, SIDE // 4, 16).transpose(2, 3).flatten(3)
        fine = self.down[0](blocks.float().permute(0, 3, 1, 2))
        levels = [self.down[1](fine)]
        levels.append(self.down[2](levels[0] + self.positions.to(fine.dtype)))
        features = self.down[3](levels[1])
        for narrow, up, level in zip(self.narrow, self.up, levels[::-1], strict=True):
            features = up(level + functional.interpolate(narrow(features), scale_factor=2.0))
        places = points[..., :2]
        read = [_bilinear(one, places) for one in (fine, features)]
        hidden = self.head(torch.cat([*read, points.to(fine.dtype)], dim=2))
        with torch.autocast("cpu", enabled=False):
            is_thing, sides, free, kinds = self.output(hidden.float()).split(
                [1, 4, FREE_DIMENSIONS, 1 + len(KIND_NAMES)], dim=2
            )
            sides = 0.4 * functional.softplus(sides)
            boxes = torch.cat([places - sides[..., :2], places + sides[..., 2:]], dim=2)
            return is_thing[..., 0], torch.cat([boxes * self.box_weight.exp(), free], dim=2), kinds, sides


def _bilinear(features: Tensor, places: Tensor) -> Tensor:
    """(b, n, channels). It equals `grid_sample`, whose gradient is several times as slow on a processor."""
    count, channels, side, _ = features.shape
    cells = ((places + 1) * side / 2 - 0.5).clamp(0, side - 1.001)
    x, y = (cells - cells.floor()).unbind(2)
    first = cells[..., 1].long() * side + cells[..., 0].long() + side * side * torch.arange(count)[:, None]
    corners = first[..., None] + torch.tensor([0, 1, side, side + 1])
    weights = torch.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y], dim=2).to(features.dtype)
    values = features.permute(0, 2, 3, 1).reshape(-1, channels).index_select(0, corners.flatten())
    return (values.reshape(count, -1, 4, channels) * weights[..., None]).sum(dim=2)


def losses(network: Segmenter, batch: dict[str, Tensor]) -> Tensor:
    """(4,): for thing or scenery, for pairs of pixels, for boxes and for kinds."""
    with torch.autocast("cpu", torch.bfloat16):
        is_thing, embeddings, kinds, sides = network.predict(batch["picture"], batch["points"])
    things, places, owners = (batch["kinds"] > 0).float(), batch["points"][..., :2], batch["owners"]
    lengths = embeddings.square().sum(dim=2)
    odds = SAME_PLACE - lengths[:, :, None] - lengths[:, None] + 2 * embeddings @ embeddings.transpose(1, 2)
    same = (owners[:, :, None] == owners[:, None]).float()
    weights = things[:, :, None] * things[:, None]
    pairs = functional.binary_cross_entropy_with_logits(odds, same, weights, reduction="sum") / weights.sum()
    true = torch.cat([places - batch["boxes"][..., :2], batch["boxes"][..., 2:] - places], dim=2) + 0.01
    inner, outer = (bound(sides, true).unflatten(2, (2, 2)).sum(dim=2).prod(dim=2) for bound in (torch.min, torch.max))
    return torch.stack(
        [
            functional.binary_cross_entropy_with_logits(is_thing, things),
            pairs,
            ((1 - inner / outer) * things).sum() / things.sum(),
            functional.cross_entropy(kinds.flatten(0, 1), batch["kinds"].flatten().long()),
        ]
    )
