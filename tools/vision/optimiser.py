"""How the weights are stepped."""

import math
from typing import Any

import torch

_WARM_UP = 150  # steps


class Optimiser:
    """AdamW at a rate that warms up and then falls. Muon, which is quicker, may take the inner convolutions."""

    def __init__(self, network: torch.nn.Module, rate: float, steps: int, uses_muon: bool) -> None:
        weights = [one for one in network.parameters() if one.requires_grad]
        self._inner = [one for one in weights if uses_muon and one.dim() == 4 and min(one.shape[:2]) >= 16]
        self._matrices = [_matrix(one) for one in self._inner]
        others = [one for one in weights if all(one is not inner for inner in self._inner)]
        self._parts: list[torch.optim.Optimizer] = [torch.optim.AdamW(others, rate, weight_decay=0.03, fused=True)]
        if uses_muon:
            self._parts.append(torch.optim.Muon(self._matrices, rate, 0.03, adjust_lr_fn="match_rms_adamw"))
        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(
                part, lambda step: min((step + 1) / _WARM_UP, 0.505 + 0.495 * math.cos(math.pi * step / steps))
            )
            for part in self._parts
        ]

    def step(self) -> None:
        for matrix, inner in zip(self._matrices, self._inner, strict=True):
            assert inner.grad is not None
            matrix.grad = _matrix(inner.grad)
        for part, schedule in zip(self._parts, self._schedules, strict=True):
            part.step()
            schedule.step()

    def state_dict(self) -> list[dict[str, Any]]:
        return [one.state_dict() for one in (*self._parts, *self._schedules)]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for one, state in zip((*self._parts, *self._schedules), states, strict=True):
            one.load_state_dict(state)


def _matrix(kernels: torch.Tensor) -> torch.Tensor:
    """The same memory with a row for each kernel, since Muon takes only matrices."""
    return kernels.detach().permute(0, 2, 3, 1).view(len(kernels), -1)
