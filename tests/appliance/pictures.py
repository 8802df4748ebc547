"""Reading a screenshot."""

import numpy as np


def mask(picture, colour):
    """Where it has this colour of the theme."""
    return np.abs(np.asarray(picture, int) - np.array(colour[:3]) * 255).max(axis=2) < 6


def changed_share(before, after):
    return (np.abs(np.asarray(before, int) - np.asarray(after, int)).max(axis=2) > 24).mean()


def still_picture(pi):
    """Wait until nothing on the screen moves."""
    pictures = []

    def is_still():
        pictures.append(pi.screenshot())
        return len(pictures) > 3 and all(picture == pictures[-1] for picture in pictures[-4:])

    pi.until(is_still, "a still screen")
    return pictures[-1]
