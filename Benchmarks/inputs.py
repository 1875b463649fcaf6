"""Makes the photos and the synthetic libraries."""

from pathlib import Path

import cv2
import numpy as np
import pillow_heif
from measure import HARNESS, ROOT, cached, run

SAMPLES = ROOT / "Tests/Fixtures/samples"
PHOTO_COUNT = 130

# Each worker is a process with one thread, and a fork would hang on the threads of its parent.
cv2.setNumThreads(1)
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)


def scene(seed: int) -> np.ndarray:
    """Up to six sample portraits of different sizes, in front of a sample photo without people."""
    random = np.random.default_rng(seed)
    portraits = sorted(SAMPLES.glob("portraits/*.jpg"))
    canvas: np.ndarray = cv2.resize(cv2.imread(str(sorted(SAMPLES.glob("things/*.jpg"))[seed % 2])), (2016, 1512))
    for place in random.permutation(6)[: seed % 7]:
        portrait = cv2.imread(str(portraits[random.integers(len(portraits))]))
        scale = random.uniform(250, 670) / max(portrait.shape[:2])
        part = cv2.resize(portrait, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        top, left = place // 3 * 756, place % 3 * 672
        canvas[top : top + part.shape[0], left : left + part.shape[1]] = part
    return canvas


def jpegs(source: Path | None) -> list[Path]:
    """Of 12 megapixels, with grain that brings them to about 3 MB, as a phone's are."""

    def make(folder: Path) -> None:
        originals = sorted(source.glob("*.jpg"))[:PHOTO_COUNT] if source else []
        for index in range(len(originals) or PHOTO_COUNT):
            image = cv2.imread(str(originals[index])) if originals else scene(index)
            scale = (12.2e6 / image.shape[0] / image.shape[1]) ** 0.5
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
            grain = 4 * np.random.default_rng(index).standard_normal((*image.shape[:2], 1), dtype="f")
            grainy = (image + grain).clip(0, 255).astype("u1")
            cv2.imwrite(str(folder / f"{index:03}.jpg"), grainy, [cv2.IMWRITE_JPEG_QUALITY, 92])

    return sorted(cached(f"jpeg-{source.name if source else 'scenes'}", make).glob("*.jpg"))


def heics(source: Path | None) -> list[Path]:
    """Every third of the JPEGs, in tiles of 512 pixels, as phones write them."""
    originals = jpegs(source)

    def make(folder: Path) -> None:
        for photo in originals[::3]:
            image = cv2.imread(str(photo))
            height, width = (side // 2 * 2 for side in image.shape[:2])
            picture = pillow_heif.from_bytes("RGB", (width, height), image[:height, :width, ::-1].tobytes())
            picture.save(folder / f"{photo.stem}.heic", quality=45, tile_size=512, enc_params={"preset": "ultrafast"})

    return sorted(cached(f"tiles-{originals[0].parent.name}", make).glob("*.heic"))


def light_jpegs() -> list[Path]:
    """Scenes of 12 megapixels without grain, so that thousands fit on a disk. They have three faces on average."""

    def make(folder: Path) -> None:
        for seed in range(PHOTO_COUNT):
            image = cv2.resize(scene(seed), (4032, 3024))
            cv2.imwrite(str(folder / f"{seed:03}.jpg"), image, [cv2.IMWRITE_JPEG_QUALITY, 60])

    return sorted(cached("jpeg-light", make).glob("*.jpg"))


def distinct_copies(photos: list[Path], count: int) -> Path:
    """Each lacks a different number of its last bytes, so that none is taken for a copy of another."""

    def make(folder: Path) -> None:
        for index in range(count):
            (folder / f"{index}.jpg").write_bytes(photos[index % len(photos)].read_bytes()[: -3 - index // len(photos)])

    return cached(f"copies-{photos[0].parent.name}-{count}", make)


def library(count: int) -> Path:
    """A scanned synthetic library: `photos` and `data` in the returned folder."""
    return cached(f"travelled-library-{count}", lambda home: run(HARNESS, "make-library", home, count))
