"""`likeness highlights`, with faces, beside a bare decode."""

from pathlib import Path
from statistics import median

from inputs import SAMPLES
from measure import LIKENESS, cached, fresh, ratio, report, run, side_by_side

H264 = "-c:v libx264 -preset veryfast -b:v 16M"
ENCODINGS = {
    "1080p H.264": ("1920:1080", H264),
    "1080p H.264 without B-frames": ("1920:1080", f"{H264} -bf 0"),
    "4K HEVC": ("3840:2160", "-c:v libx265 -preset ultrafast -b:v 40M"),
}


def footage(encoding: str, seconds: int) -> Path:
    """Eight seconds of the sample video, a face in five of them, with grain, at a phone's bit rate, looped."""
    size, options = ENCODINGS[encoding]
    filters = f"scale={size},noise=alls=6:allf=t"
    source = ("-ss", 4, "-t", 8, "-i", SAMPLES / "videos/visit.mp4")
    loop = cached(encoding, lambda folder: run("ffmpeg", *source, "-vf", filters, *options.split(), folder / "v.mp4"))
    looped = ("-stream_loop", -1, "-i", loop / "v.mp4", "-t", seconds, "-c", "copy")
    return cached(f"{encoding} {seconds}", lambda folder: run("ffmpeg", *looped, folder / "v.mp4")) / "v.mp4"


def analyze(path: Path) -> float:
    return run(LIKENESS, "highlights", path, "--yes", "--data-dir", fresh("data")).megabytes


def race(encoding: str, seconds: int) -> None:
    path = footage(encoding, seconds)
    ours, theirs = side_by_side(lambda: analyze(path), lambda: run("ffmpeg", "-i", path, "-f", "null", "-"), rounds=2)
    report(f"Highlights of {seconds} s of {encoding}: time ÷ ffmpeg's", ratio(ours, theirs), f"{median(ours):.1f} s")


def highlights() -> None:
    for encoding in ENCODINGS:
        race(encoding, 24 if "4K" in encoding else 60)


def memory() -> None:
    short, long = (analyze(footage("1080p H.264", seconds)) for seconds in (60, 600))
    report("Highlights: peak memory for 10 minutes ÷ 1 minute", long / short, f"{short:.0f} MB, then {long:.0f} MB")
