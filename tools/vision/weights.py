"""A network's weights on disk: checkpoints, and the ONNX files that are shipped."""

from pathlib import Path

import onnx
import torch
from torch import nn

from tools.vision.networks import DieNet, PlacedNet
from tools.vision.optimiser import Optimiser
from vision.models import COMPARED, DIE_CROP


def _any_picture(network: nn.Module) -> torch.Tensor:
    return torch.zeros(1, COMPARED if isinstance(network, PlacedNet) else 3, DIE_CROP, DIE_CROP)


def export(network: nn.Module, path: Path) -> None:
    free = {0: "count"} if isinstance(network, DieNet) else {0: "count", 2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (_any_picture(network),),
        unfinished := path.with_suffix(".part"),
        input_names=["picture"],
        dynamic_axes={"picture": free},
        opset_version=13,
        dynamo=False,
    )
    unfinished.replace(path)


def load(network: nn.Module, path: Path) -> None:
    """The file has each normalisation folded into its convolution, so the network loses its own."""
    graph, convolutions = onnx.load(path).graph, []
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    stored |= {node.output[0]: stored.get(node.input[0]) for node in graph.node if node.op_type == "Identity"}
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.BatchNorm2d):
                setattr(parent, name, nn.Identity())
    hooks = [
        one.register_forward_pre_hook(lambda convolution, _: convolutions.append(convolution))
        for one in network.modules()
        if isinstance(one, nn.Conv2d)
    ]
    network(_any_picture(network))  # the file has them in the order in which they run
    for hook in hooks:
        hook.remove()
    for convolution, node in zip(convolutions, (node for node in graph.node if node.op_type == "Conv"), strict=True):
        learns = convolution.weight.requires_grad
        convolution.weight, convolution.bias = (nn.Parameter(stored[name].clone(), learns) for name in node.input[1:])


def save(path: Path, network: nn.Module, optimiser: Optimiser, step: int) -> None:
    torch.save((network.state_dict(), optimiser.state_dict(), step), unfinished := path.with_suffix(".part"))
    unfinished.replace(path)


def resume(path: Path, network: nn.Module, optimiser: Optimiser) -> int:
    """Returns how many steps were done."""
    if not path.exists():
        return 0
    weights, state, step = torch.load(path)
    network.load_state_dict(weights)
    optimiser.load_state_dict(state)
    return int(step)
