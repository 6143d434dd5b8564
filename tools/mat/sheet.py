"""One gate card's steel under a disc magnet: a thin sheet that saturates and remembers. Millimetres and microtesla.

The unknown is the magnetic potential in the sheet's plane. Charge that gathers in the sheet raises a potential of
1/(2k) times itself at wavenumber k, and the potential's slope magnetises the sheet. Hysteresis is a play model: each
of three parts of the steel follows the field only once that has moved by the part's own coercive field.
"""

from dataclasses import dataclass

import numpy as np

from companion.simulator.physics import Array

CELL, CELLS = 1.5, 96
SATURATION = 2.05e6
SHARES = np.array([0.12, 0.44, 0.44], np.float32)[:, None, None, None]
PLAY = np.array([0, 0.7, 1.55], np.float32)[:, None, None, None]
"""Each part's coercive field, as a multiple of the steel's."""
MICROTESLA_PER_AMPERE_PER_METRE = 1.2566
ITERATIONS = 70

_AXIS = (np.arange(CELLS) - CELLS // 2) * CELL
_KX, _KY = np.meshgrid(*(2 * np.pi * f(CELLS, CELL) for f in (np.fft.fftfreq, np.fft.rfftfreq)), indexing="ij")
_K = np.hypot(_KX, _KY) + 1e-9


@dataclass(frozen=True)
class Disc:
    radius: float
    height: float
    moment: Array
    centre: Array
    """From the middle of the sheet, with z up."""

    def potential(self) -> Array:
        """In the sheet's plane, as a spectrum."""
        chord = np.cos(np.pi * np.arange(1, 17) / 17)
        face = np.cos(_K[..., None] * self.radius * chord) @ (1 - chord**2) / (1 - chord**2).sum()
        body = face * np.sinh(_K * self.height / 2) / (_K * self.height / 2)
        x, y, z = self.centre - (_AXIS[0], _AXIS[0], 0)
        lean = self.moment[2] + 1j * (_KX * self.moment[0] + _KY * self.moment[1]) / _K
        return np.asarray(-2 * np.pi / CELL**2 * body * lean * np.exp(-1j * (_KX * x + _KY * y) - _K * z))

    def charges(self) -> tuple[Array, Array]:
        """Points on its two faces, and the charge of each. It must stand upright."""
        ring = np.exp(2j * np.pi * np.arange(12) / 12)
        face = self.radius * np.concatenate([0.46 * ring, 0.888 * ring])  # Gauss's points for a disc
        points = [(at.real, at.imag, side * self.height / 2) for side in (1, -1) for at in face]
        return self.centre + points, np.repeat([1, -1], len(face)) * self.moment[2] / self.height / len(face)


class Sheet:
    def __init__(self, half: Array, thickness: float, coercivity: float, susceptibility: float) -> None:
        self._inside = np.ix_(abs(_AXIS) <= half[0], abs(_AXIS) <= half[1])
        x, y = np.meshgrid(_AXIS[self._inside[0]], _AXIS[self._inside[1]], indexing="ij")
        self._nodes = np.stack([x.ravel(), y.ravel(), np.zeros(x.size)], axis=1)
        self._thickness, self._susceptibility = thickness, susceptibility
        self._play = PLAY * np.float32(coercivity * MICROTESLA_PER_AMPERE_PER_METRE)
        self._memory = np.zeros((len(PLAY), 2, *x.shape), np.float32)
        self._potential = np.zeros(_K.shape, np.complex64)
        self._charge = np.zeros((CELLS, CELLS), np.float32)
        stiffest = thickness * susceptibility * (4 - 2 * np.cos(_KX * CELL) - 2 * np.cos(_KY * CELL)) / CELL**2
        self._pace = np.where(_K > 1e-6, 1 / (2 * _K + stiffest), 0).astype(np.float32)

    def settle(self, magnet: Disc | None) -> None:
        """Nesterov's descent on the magnetic energy."""
        twice_k = (2 * _K).astype(np.float32)
        applied = twice_k * magnet.potential().astype(np.complex64) if magnet else 0
        trial, streak = self._potential, 0
        for _ in range(ITERATIONS):
            self._respond(trial)
            gradient = twice_k * trial - applied - np.fft.rfft2(self._charge)
            step = trial - self._pace * gradient - self._potential
            streak = streak + 1 if np.vdot(gradient, step).real <= 0 else 0
            self._potential = self._potential + step
            trial = self._potential + streak / (streak + 3) * step
        self._memory = self._respond(self._potential)
        # The charge that the potential implies is right long before that of the stiff steel has converged.
        self._charge = np.fft.irfft2(twice_k * self._potential - applied)

    def field(self, points: Array, magnet: Disc | None) -> Array:
        """As [point, axis]."""
        charge = self._charge[self._inside].ravel()
        total = _coulomb(points, self._nodes, (charge - charge.mean()) * CELL**2 / (4 * np.pi))
        return total + _coulomb(points, *magnet.charges()) if magnet else total

    def _respond(self, spectrum: Array) -> Array:
        """Sets the charge that this potential gathers, and returns the field that each part then follows."""
        potential = np.fft.irfft2(spectrum)[self._inside]
        slope = np.zeros((2, *potential.shape), np.float32)
        slope[0, :-1], slope[1, :, :-1] = np.diff(potential, axis=0), np.diff(potential, axis=1)
        pull = -slope / CELL - self._memory
        followed = self._memory + pull * np.maximum(0, 1 - self._play / (_size(pull) + 1e-6))
        flux = (SHARES * followed / (1 / self._susceptibility + _size(followed) / SATURATION)).sum(axis=0)
        flux[0, -1] = flux[1, :, -1] = 0
        leaving = flux[0] + flux[1]
        leaving[1:] -= flux[0, :-1]
        leaving[:, 1:] -= flux[1, :, :-1]
        self._charge = np.zeros((CELLS, CELLS), np.float32)
        self._charge[self._inside] = -leaving * (self._thickness / CELL)
        return np.asarray(followed)


def _size(vectors: Array) -> Array:
    return np.asarray(np.sqrt(vectors[:, :1] ** 2 + vectors[:, 1:] ** 2))


def _coulomb(points: Array, places: Array, charges: Array) -> Array:
    apart = points[:, None] - places
    return np.asarray(np.einsum("psa,ps->pa", apart, charges / (apart**2).sum(axis=2) ** 1.5))
