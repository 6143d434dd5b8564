"""The networks and what each is marked on. All take BGR pictures scaled to -1..1."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.vision import resnet
from vision.models import COMPARED, Foot, Layer


def _conv(ins: int, outs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(ins, outs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outs), nn.ReLU(True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(width, width), _conv(width, width)[:2])

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(x + self.body(x))


def _doubled(x: Tensor) -> Tensor:
    return functional.interpolate(x, scale_factor=2.0)


def _heat_loss(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy that weighs each pixel by how wrong it is, so that empty table does not drown the pieces."""
    wrong = (logits.sigmoid() - truth).square()
    return (functional.binary_cross_entropy_with_logits(logits, truth, reduction="none") * wrong).sum((2, 3)).mean(0)


class SceneNet(nn.Module):
    """A small U-Net that draws the maps of `Layer`."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2), _conv(16, 32, 2), _conv(32, 32))
        self.middle = nn.Sequential(_conv(32, 64, 2), _Residual(64))
        self.coarse = nn.Sequential(_conv(64, 96, 2), _Residual(96), _conv(96, 64, size=1))
        self.merge = nn.Sequential(_conv(64, 64), _conv(64, 32, size=1))
        self.draw = nn.Sequential(_conv(32, 32), nn.Conv2d(32, len(Layer), 1))
        self.draw[1].get_parameter("bias").data[: Layer.HAND + 1] = -4

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        merged = self.merge(middle + _doubled(self.coarse(middle)))
        maps: Tensor = self.draw(fine + _doubled(merged))
        return maps

    @staticmethod
    def losses(maps: Tensor, truth: Tensor) -> Tensor:
        maps, truth = maps.float(), truth / 255
        heat = _heat_loss(maps[:, : Layer.HAND], truth[:, : Layer.HAND]) * torch.tensor([0.2, 0.2, 3, 1.5, 1, 1.5])
        hand = functional.binary_cross_entropy_with_logits(maps[:, Layer.HAND], truth[:, Layer.HAND]) * 25
        feet, middles = truth[:, Layer.PAWN : Layer.STACK].amax(1, keepdim=True), truth[:, Layer.DIE, None]
        colours, sizes = slice(Layer.BLUE, Layer.DIE_SIZE), slice(Layer.DIE_SIZE, None)
        colour = ((maps[:, colours] + 0.5 - truth[:, colours]).abs() * feet * (feet > 0.2)).sum()
        size = ((maps[:, sizes] + 5 - truth[:, sizes] * 255 / 32).abs() * middles * (middles > 0.2)).sum()
        return torch.cat([heat, torch.stack([hand, colour * 0.25 / len(maps), size * 0.25 / len(maps)])])


def _quarter_turn(x: Tensor) -> Tensor:
    return x.transpose(2, 3).flip(2)


class _Twins(nn.Module):
    """Tells each place what it has that its three twins lack. A print repeats at each quarter turn; pawns seldom do."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.describe, self.tell = _conv(width, 48, size=1), _conv(96, width, size=1)

    def forward(self, x: Tensor) -> Tensor:
        own = self.describe(x)
        twin, lacks = functional.max_pool2d(own, 3, 1, 1), []  # no print is quite regular
        for _ in range(3):
            twin = _quarter_turn(twin).contiguous(memory_format=torch.channels_last)
            lacks.append(functional.relu(own - twin))
        by_all = torch.minimum(torch.minimum(lacks[0], lacks[1]), lacks[2])
        told: Tensor = self.tell(torch.cat([by_all, lacks[0] + lacks[1] + lacks[2]], 1))
        return x + told


class _Kin(nn.Module):
    """Tells each place how the plainest pawns on this board look, since the others are of the same set."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.guess, self.describe, self.tell = nn.Conv2d(width, 1, 1), nn.Conv2d(width, 32, 1), _conv(64, width, size=1)
        self.guess.get_parameter("bias").data[:] = -4

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        guess, own = self.guess(x), self.describe(x)
        weight = guess.detach().sigmoid()
        weight = weight * weight
        usual = functional.adaptive_avg_pool2d(own * weight, 1) / (functional.adaptive_avg_pool2d(weight, 1) + 2e-4)
        return x + self.tell(torch.cat([own * usual, own - usual], 1)), guess


class PawnNet(nn.Module):
    """Draws the maps of `Foot` for a whole board seen square on, followed by its own first guess at the feet."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2), _conv(16, 48, 2), _conv(48, 32))
        self.middle = nn.Sequential(_conv(32, 64, 2), _Residual(64), _Twins(64))
        self.coarse = nn.Sequential(_conv(64, 96, 2), _Residual(96), _conv(96, 64, size=1))
        self.merge, self.kin = _conv(64, 64), _Kin(64)
        self.settle = nn.Sequential(_Residual(64), _conv(64, 32, size=1))
        self.draw = nn.Sequential(_conv(32, 32), nn.Conv2d(32, len(Foot), 1))
        self.draw[1].get_parameter("bias").data[: Foot.BLUE] = -4

    def forward(self, picture: Tensor) -> Tensor:
        return self.from_fine(self.fine(picture))

    def from_fine(self, fine: Tensor) -> Tensor:
        middle = self.middle(fine)
        return self._drawn(fine, middle, self.coarse(middle))

    def _drawn(self, fine: Tensor, middle: Tensor, coarse: Tensor) -> Tensor:
        merged, guess = self.kin(self.merge(middle + _doubled(coarse)))
        maps: Tensor = self.draw(fine + _doubled(self.settle(merged)))
        return torch.cat([maps, _doubled(guess)], 1) if self.training else maps

    @staticmethod
    def losses(maps: Tensor, truth: Tensor) -> Tensor:
        """The truth's last layer masks what is marked."""
        maps, truth = maps.float(), truth / 255
        feet, marked = truth[:, Foot.PAWN, None], truth[:, -1:]
        chances = maps[:, [Foot.PAWN, Foot.STACK, -1]].where(marked > 0, -20)
        heat = _heat_loss(chances, truth[:, [Foot.PAWN, Foot.STACK, Foot.PAWN]] * marked) * torch.tensor([3, 6, 0.5])
        colours = slice(Foot.BLUE, Foot.RED + 1)
        colour = ((maps[:, colours] + 0.5 - truth[:, colours]).abs() * feet * marked * (feet > 0.2)).sum()
        return torch.cat([heat, colour[None] * 0.25 / len(maps)])


class PawnResNet(PawnNet):
    """A `PawnNet` that sees through a pretrained ResNet, and so owes less to our renderer."""

    def __init__(self) -> None:
        super().__init__()
        self.stages, (fine, middle, coarse) = resnet.stages(), resnet.WIDTHS
        self.fine = nn.Sequential(_conv(fine, 48, size=1), _conv(48, 32))
        self.down, self.across = _conv(32, 64, 2), _conv(middle, 64, size=1)
        self.middle = nn.Sequential(_Residual(64), _Twins(64))
        self.coarse = nn.Sequential(_conv(coarse, 96, size=1), _Residual(96), _conv(96, 64, size=1))

    def forward(self, picture: Tensor) -> Tensor:
        quarter, eighth, sixteenth = (picture := stage(picture) for stage in self.stages)
        fine = self.fine(quarter)
        return self._drawn(fine, self.middle(self.down(fine) + self.across(eighth)), self.coarse(sixteenth))


class PlacedNet(nn.Module):
    """A `PawnNet` that is also told how the board differs from the empty one. At first it pays that no heed."""

    losses = staticmethod(PawnNet.losses)

    def __init__(self) -> None:
        super().__init__()
        self.compare = nn.Sequential(_conv(COMPARED, 24, 2), _conv(24, 32, 2), _conv(32, 32), nn.Conv2d(32, 32, 1))
        self.pawns = PawnNet()
        for weight in self.compare[-1].parameters():
            nn.init.zeros_(weight)

    def forward(self, compared: Tensor) -> Tensor:
        return self.pawns.from_fine(self.compare(compared) + self.pawns.fine(compared[:, :3]))


class DieNet(nn.Module):
    """Gives seven scores (no die, then one to six) followed by the flattened map of the top face's pips."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2), _conv(16, 32), _conv(32, 48, 2), _conv(48, 48))
        self.middle = nn.Sequential(_conv(48, 64, 2), _Residual(64))
        self.coarse = nn.Sequential(_conv(64, 96, 2), _Residual(96))
        self.value = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(96, 7, 1))
        self.back = _conv(64, 48, size=1)
        self.pips = nn.Sequential(_conv(48, 16), nn.Conv2d(16, 1, 1))
        self.pips[1].get_parameter("bias").data[:] = -3

    def forward(self, picture: Tensor) -> Tensor:
        fine = self.fine(picture)
        middle = self.middle(fine)
        pips = self.pips(fine + _doubled(self.back(middle)))
        return torch.cat([self.value(self.coarse(middle)).flatten(1), pips.flatten(1)], 1)

    @staticmethod
    def losses(answer: Tensor, truth: Tensor) -> Tensor:
        answer = answer.float()
        value = functional.cross_entropy(answer[:, :7], truth[:, 1, 0, 0].long())
        has_pips = truth[:, 0].any(2).any(1).bool() | (truth[:, 1, 0, 0] == 0)  # those of photos are not marked
        pips = _heat_loss(answer[:, 7:].view_as(truth[:, :1])[has_pips], truth[has_pips, :1] / 255)
        return torch.cat([value[None], pips])
