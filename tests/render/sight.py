"""Colours as different eyes see them."""

import numpy as np

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "typical": np.identity(3),
    "protanopia": np.array(
        [
            [0.152286, 1.052583, -0.204868],
            [0.114503, 0.786281, 0.099216],
            [-0.003882, -0.048116, 1.051998],
        ]
    ),
    "deuteranopia": np.array(
        [
            [0.367322, 0.860646, -0.227968],
            [0.280085, 0.672501, 0.047413],
            [-0.011820, 0.042940, 0.968881],
        ]
    ),
}
_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(rgb, eye="typical"):
    """Linear RGB."""
    coded = np.asarray(rgb) / 255
    linear = np.where(coded <= 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return (linear @ EYES[eye].T).clip(0, 1)


def _lab(linear):
    xyz = linear @ _TO_XYZ.T / _TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)]).T


def distance(one, other, eye):
    """CIE76, in which about 2 is just noticeable. A list of colours gives a distance for each."""
    return np.linalg.norm(_lab(seen(one, eye)) - _lab(seen(other, eye)), axis=-1)


def contrast(one, other, eye="typical"):
    """WCAG's ratio, which should be at least 3 for large text and signs."""
    dark, light = sorted(_TO_XYZ[1] @ seen(colour, eye) + 0.05 for colour in (one, other))
    return light / dark
