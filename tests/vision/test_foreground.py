import cv2
import numpy as np

from vision.foreground import Foreground
from vision.motion import Motion, thumbnail_of


def test_a_die_beside_its_last_spot_is_no_arm():
    def table(x):
        return cv2.rectangle(np.full((400, 704, 3), 90, np.uint8), (x, 200), (x + 36, 236), (240, 240, 240), -1)

    motion = Motion(table(300))
    foreground = Foreground(0, motion.thumbnail, cell=5)
    for t in (0.125, 0.25):
        motion.see(t, thumbnail_of(table(344)))
        foreground.see(t, motion, np.zeros_like(motion.moving))
    assert foreground.new.any()
    assert not foreground.busy.any()
