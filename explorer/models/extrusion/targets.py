"""What the default recipe's trees are asked to learn, once its features are fitted."""

from dataclasses import replace

import numpy as np

from explorer.models.examples import Examples, group_means
from explorer.models.extrusion.descent import Calibration
from explorer.models.features import SIDES
from explorer.threads import slices

_SHARE_OF_RESIDUAL = 0.15  # with more, trees learn the accidents of single loci
# Long-range compartments are strong in the training cell lines and nearly absent in embryonic limb.
_FADE_SPAN, _SHARE_FADED = (800_000, 1_200_000), 0.85
_DOMAIN_CONTRAST, _BACKGROUND = 1.3, 0.2


def tree_targets(examples: Examples, fit: Calibration, far_compartments: bool) -> tuple[np.ndarray, np.ndarray]:
    """Features × pairs, and ln(observed/expected): mostly the surrogate's smooth version of it."""
    matrix = replace(examples, features=fit.features).matrix
    # Folding does not care which strand is the reference, so every other pair is read from right to left.
    matrix[:, ::2] = matrix[fit.features.mirror, ::2]
    parts = [matrix[:, part] for part in slices(matrix.shape[1], 20_000)]
    distance = np.unique(matrix[0], return_inverse=True)[1]

    def of_mean_one(logs: np.ndarray) -> np.ndarray:
        return logs - np.log(group_means(np.exp(logs), distance))

    smooth = of_mean_one(np.concatenate([fit.predict(part) for part in parts]))
    residual = np.log(examples.count / examples.expected) - smooth
    target = smooth + _SHARE_OF_RESIDUAL * (residual - group_means(residual, examples.group))
    if not far_compartments:
        domains = of_mean_one(np.concatenate([_without_compartments(fit, part) for part in parts]))
        # What remains is flatter than a real map inside domains, and emptier between them.
        domains = np.log(_BACKGROUND + (1 - _BACKGROUND) * np.exp(_DOMAIN_CONTRAST * domains))
        target += np.interp(matrix[0], _FADE_SPAN, (0, _SHARE_FADED)) * (domains - target)
    return matrix, of_mean_one(target)


def _without_compartments(fit: Calibration, matrix: np.ndarray) -> np.ndarray:
    """Like attracts like. So leave out how unlike the anchors are, and let each one's surroundings act alone."""
    names, without = np.array(fit.features.names), fit.surrogate.without
    left, right = (np.array([one.place == side for one in fit.features.features]) for side in SIDES)
    unlike = np.char.startswith(names, "state_unlike")
    one, other, neither = (fit.predict(without(matrix, unlike | rows)) for rows in (left, right, left | right))
    return one + other - neither
