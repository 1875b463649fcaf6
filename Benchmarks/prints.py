"""Makes pages, receipts, signs and screenshots, turns them by up to 8°, and lays them over photos."""

import random
import re
import subprocess
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

Colour = tuple[int, int, int]

FAMILIES = ["DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono", "Nimbus Roman", "Nimbus Sans", "Nimbus Mono PS", "P052"]
SIGN_COLOURS: list[tuple[Colour, Colour]] = [
    ((20, 70, 160), (255, 255, 255)),
    ((10, 100, 60), (245, 245, 245)),
    ((190, 25, 35), (255, 255, 255)),
    ((245, 205, 30), (20, 20, 20)),
    ((240, 240, 235), (180, 20, 30)),
    ((25, 25, 25), (235, 200, 90)),
]
SCREEN_COLOURS: list[tuple[Colour, Colour]] = [((255, 255, 255), (50, 50, 55)), ((28, 28, 32), (215, 215, 220))]
# The words are those of the project's manual.
MANUAL = " ".join(page.read_text() for page in sorted((Path(__file__).parent.parent / "docs").glob("*.md")))
WORDS = re.findall(r"(?<= )[A-Za-z][a-z]*[,.]?(?= )", MANUAL)
LONG_WORDS = sorted({word for word in WORDS if word.isalpha() and word.islower() and 4 <= len(word) <= 10})


class Print(NamedTuple):
    picture: Image.Image
    # The word to find it by, which is chosen before anything is read.
    word: str
    # The share of the photo's width or height that it takes.
    share: float


@cache
def font_file(pattern: str) -> str:
    return subprocess.run(["fc-match", "-f", "%{file}", pattern], check=True, capture_output=True, text=True).stdout


def any_font(chance: random.Random, size: int, bold_share: float = 0.0) -> ImageFont.FreeTypeFont:
    weight = ":bold" if chance.random() < bold_share else ""
    return ImageFont.truetype(font_file(chance.choice(FAMILIES) + weight), size)


def prose(chance: random.Random, size: tuple[int, int], colours: tuple[Colour, Colour], height: int) -> Print:
    picture = Image.new("RGB", size, colours[0])
    font = any_font(chance, height)
    margin = size[0] // 12
    words = iter(WORDS[chance.randrange(len(WORDS) - 3000) :])
    printed: list[str] = []
    for top in range(margin, size[1] - margin - height, int(height * chance.uniform(1.25, 1.8))):
        line = [next(words)]
        while font.getlength(" ".join([*line, word := next(words)])) < size[0] - 2 * margin:
            line.append(word)
        ImageDraw.Draw(picture).text((margin, top), " ".join(line), colours[1], font)
        printed += line
    return Print(picture, chance.choice([word for word in printed if word in LONG_WORDS]), chance.uniform(0.6, 0.95))


def page(chance: random.Random) -> Print:
    """An A4 page in type of 10 to 16 points."""
    return prose(chance, (2100, 2970), ((236, 232, 222), (35, 35, 40)), chance.randint(35, 56))


def screenshot(chance: random.Random) -> Print:
    size, height = chance.choice([((1080, 2200), chance.randint(36, 52)), ((1920, 1080), chance.randint(18, 30))])
    return prose(chance, size, chance.choice(SCREEN_COLOURS), height)


def receipt(chance: random.Random) -> Print:
    picture = Image.new("RGB", (900, 1500), (240, 238, 232))
    draw = ImageDraw.Draw(picture)
    words = chance.sample(LONG_WORDS, 13)
    draw.text((450, 130), words[0].upper(), (60, 60, 70), any_font(chance, 84, 0.7), "mm")
    font = ImageFont.truetype(font_file("DejaVu Sans Mono"), 46)
    for row, word in enumerate(words[1:]):
        draw.text((70, 300 + row * 85), f"{word.title():16}{chance.uniform(1, 99):9.2f}", (70, 70, 80), font)
    return Print(picture, chance.choice(words[:2]), chance.uniform(0.5, 0.9))


def sign(chance: random.Random) -> Print:
    case = chance.choice([str.upper, str.title])
    lines = [chance.sample(LONG_WORDS, chance.randint(1, 2)) for _ in range(chance.randint(1, 3))]
    text = "\n".join(case(" ".join(line)) for line in lines)
    font = any_font(chance, 160, 0.7)
    box = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox((0, 0), text, font, spacing=50, align="center")
    margin = chance.randint(50, 130)
    paper, ink = chance.choice(SIGN_COLOURS)
    picture = Image.new("RGB", (int(box[2] - box[0]) + 2 * margin, int(box[3] - box[1]) + 2 * margin), paper)
    corner = (margin - box[0], margin - box[1])
    ImageDraw.Draw(picture).multiline_text(corner, text, ink, font, spacing=50, align="center")
    return Print(picture, chance.choice(chance.choice(lines)), chance.uniform(0.15, 0.7))


KINDS: list[Callable[[random.Random], Print]] = [page, sign, screenshot, receipt]


def laid_over(photo: Path, printed: Print, chance: random.Random) -> Image.Image:
    """The photo has 3, 7 or 12 megapixels. The light falls off across it, and it is a little soft and grainy."""
    width = chance.choice([2048, 3072, 4032])
    size = (width, width * 3 // 4) if printed.picture.width > printed.picture.height else (width * 3 // 4, width)
    ground = ImageOps.fit(Image.open(photo).convert("RGB"), size, Image.Resampling.BICUBIC)
    turned = printed.picture.convert("RGBA").rotate(chance.uniform(-8, 8), Image.Resampling.BICUBIC, expand=True)
    part = ImageOps.contain(turned, (int(size[0] * printed.share), int(size[1] * printed.share)))
    ground.paste(part, (chance.randint(0, size[0] - part.width), chance.randint(0, size[1] - part.height)), part)
    soft = np.asarray(ground.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 1) * width / 4032)), "f")
    light = np.linspace(chance.uniform(0.6, 1), chance.uniform(0.6, 1), size[0], dtype="f")[None, :, None]
    grain = 3 * np.random.default_rng(chance.randrange(1000)).standard_normal((size[1], size[0], 1), "f")
    return Image.fromarray((soft * light + grain).clip(0, 255).astype("u1"))


def make(folder: Path, photos: list[Path], count: int, seed: int) -> None:
    """Each file is named after its number, its kind and its word."""
    chance = random.Random(seed)
    for number in range(count):
        kind = KINDS[number % len(KINDS)]
        printed = kind(chance)
        picture = laid_over(chance.choice(photos), printed, chance)
        picture.save(folder / f"{number}-{kind.__name__}-{printed.word}.jpg", quality=88)
