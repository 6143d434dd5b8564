"""The first five blocks of a ResNet-18 that was trained on ImageNet. They are never trained further."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_weights

SOURCE = "timm/resnet18.a1_in1k"
WIDTHS = 64, 128, 256
_MEAN, _SPREAD = torch.tensor([0.485, 0.456, 0.406]), torch.tensor([0.229, 0.224, 0.225])  # of red, green and blue
_EPSILON = 1e-5

Weights = dict[str, Tensor]


def _conv(weights: Weights, name: str, normalisation: str, stride: int = 1) -> nn.Conv2d:
    """With the normalisation that follows it folded in."""
    kernels = weights[f"{name}.weight"]
    mean, variance, gain, shift = (
        weights[f"{normalisation}.{part}"] for part in ("running_mean", "running_var", "weight", "bias")
    )
    outs, ins, size, _ = kernels.shape
    conv = nn.Conv2d(ins, outs, size, stride, size // 2)
    conv.weight, conv.bias = fuse_conv_bn_weights(kernels, None, mean, variance, _EPSILON, gain, shift)
    return conv


def _stem(weights: Weights) -> nn.Sequential:
    """Made to take our pictures, which are BGR from -1 to 1."""
    conv = _conv(weights, "conv1", "bn1", stride=2)
    kernels = conv.weight.data / _SPREAD.view(3, 1, 1)
    conv.get_parameter("bias").data += (kernels * (0.5 - _MEAN).view(3, 1, 1)).sum((1, 2, 3))
    conv.weight.data = kernels.flip(1) / 2
    return nn.Sequential(conv, nn.ReLU(True), nn.MaxPool2d(3, 2, 1))


class _Block(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        halves = f"{name}.downsample.0.weight" in weights
        first = _conv(weights, f"{name}.conv1", f"{name}.bn1", stride=1 + halves)
        self.body = nn.Sequential(first, nn.ReLU(True), _conv(weights, f"{name}.conv2", f"{name}.bn2"))
        self.skip = _conv(weights, f"{name}.downsample.0", f"{name}.downsample.1", 2) if halves else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.body(x) + self.skip(x))


def stages() -> nn.ModuleList:
    """They give `WIDTHS` maps at a quarter, an eighth and a sixteenth of the picture's size."""
    weights = load_file(hf_hub_download(SOURCE, "model.safetensors"))
    blocks = [_Block(weights, f"layer{name}") for name in ("1.0", "1.1", "2.0", "2.1", "3.0")]
    parts = [nn.Sequential(_stem(weights), *blocks[:2]), nn.Sequential(*blocks[2:4]), blocks[4]]
    return nn.ModuleList(parts).requires_grad_(False)
