"""The pixel loops that are written by hand, beside FFmpeg's."""

import json
import resource
from pathlib import Path
from statistics import median

from inputs import SAMPLES
from measure import HARNESS, cached, ratio, report, run

RAW_FRAMES = ("-f", "rawvideo", "-pix_fmt", "rgb48le", "-s", "640x360")
# The usual chain for HLG: to linear light, to sRGB's primaries, through a tone curve, and to sRGB's transfer function.
TONE_MAP = (
    "setparams=range=pc:color_primaries=bt2020:color_trc=arib-std-b67:colorspace=gbr,"
    "zscale=t=linear:npl=203:p=bt709,format=gbrpf32le,tonemap=mobius:desat=0,"
    "zscale=t=iec61966-2-1,format=gbrp,format=rgb24"
)


def ffmpeg_seconds(frames: Path, filters: str) -> float:
    """The CPU time that ffmpeg takes to pass the frames through the filters on one thread."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run("ffmpeg", "-filter_threads", 1, *RAW_FRAMES, "-i", frames, "-vf", filters, "-f", "null", "-")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare() -> None:
    for race in json.loads(run(HARNESS, "scaling").output):
        detail = f"{median(race['ours']) * 1000:.2f} ms"
        report(f"{race['name']}: CPU time ÷ libswscale's", ratio(race["ours"], race["theirs"]), detail)

    source = ("-i", SAMPLES / "videos/visit.mp4", "-frames:v", 100)
    frames = cached("rgb48", lambda folder: run("ffmpeg", *source, *RAW_FRAMES, folder / "frames")) / "frames"
    ours, theirs = [], []
    for _ in range(5):
        ours.append(float(run(HARNESS, "tone-mapping", frames).output))
        theirs.append(ffmpeg_seconds(frames, TONE_MAP) - ffmpeg_seconds(frames, "null"))
    report("Tone mapping 100 frames of 640×360: CPU time ÷ libavfilter's", ratio(ours, theirs), f"{median(ours):.2f} s")
