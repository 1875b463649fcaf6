"""`likeness highlights`, with faces, beside a bare decode, and `likeness reel` beside a bare encode."""

from pathlib import Path
from statistics import median

from inputs import SAMPLES
from measure import LIKENESS, WORK, cached, fresh, ratio, report, run, side_by_side

H264 = "-c:v libx264 -preset veryfast -b:v 16M"
FILM_ENCODING = "-c:v libx264 -preset veryfast -crf 19 -bf 0 -c:a aac -b:a 160k -y"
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


def party(folder: Path) -> None:
    """Six videos of 1080p with sound, 48 different photos of 12 megapixels, and a piece of music."""
    (folder / "party").mkdir()
    for index in range(6):
        source = ("-ss", 2, "-t", 11 + index, "-i", SAMPLES / "videos/visit.mp4")
        filters = "scale=1920:1080,fps=30,noise=alls=6:allf=t"
        run("ffmpeg", *source, "-vf", filters, *H264.split(), folder / f"party/{index}.mp4")
    pictures = sorted(SAMPLES.glob("things/*.jpg")) + sorted(SAMPLES.glob("portraits/*.jpg"))
    for index in range(48):
        turn = ["null", "hflip", "vflip", "hflip,vflip", "transpose=1", "transpose=2"][index // len(pictures) % 6]
        filters = f"{turn},scale=4000:3000,noise=alls=8"
        run("ffmpeg", "-i", pictures[index % len(pictures)], "-vf", filters, "-q:v", 3, folder / f"party/{index}.jpg")
    run("ffmpeg", "-f", "lavfi", "-i", "sine=440:d=40", folder / "music.flac")
    run(LIKENESS, "scan", folder / "party", "--yes", "--data-dir", folder / "data")


def make_film(query: str, seconds: int) -> tuple[Path, float]:
    """Returns the film, and the peak memory in MB that it took."""
    folder, film = cached("party", party), fresh("film") / "film.mp4"
    dressing = ("--title", "The party", "--music", folder / "music.flac")
    files = ("-o", film, "--data-dir", folder / "data")
    made = run(LIKENESS, "reel", "--of", query, "--length", seconds, *dressing, *files)
    return film, made.megabytes


def race_film(name: str, query: str) -> None:
    cached("party", party)
    film = WORK / "film/film.mp4"
    ours, both, decode = side_by_side(
        lambda: make_film(query, 60),
        lambda: run("ffmpeg", "-i", film, *FILM_ENCODING.split(), film.with_name("again.mp4")),
        lambda: run("ffmpeg", "-i", film, "-f", "null", "-"),
        rounds=1,
    )
    report(f"A film of {name}: time ÷ ffmpeg's to encode it again", ratio(ours, both), f"{median(ours):.1f} s")
    report("  The same, without ffmpeg's time to decode it", ours[0] / (both[0] - decode[0]))


def films() -> None:
    for name, query in {"photos and videos": "party", "photos": "is:photo", "videos": "is:video"}.items():
        race_film(name, query)
    short, long = (make_film("party", seconds)[1] for seconds in (30, 150))
    report("A film: peak memory for 150 s ÷ 30 s", long / short, f"{short:.0f} MB, then {long:.0f} MB")
