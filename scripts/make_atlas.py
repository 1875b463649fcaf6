"""Builds the atlas from the three sources that scripts/make-atlas fetches. `Atlas.swift` describes the format.

usage: make_atlas.py GEONAMESCACHE_DATA LISTGEO_CSV WORLD_MAP_GPKG TARGET
"""

import csv
import json
import math
import re
import sqlite3
import struct
import sys
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import shapely

MOST_BYTES = 10_000_000
KILOMETRES_PER_DEGREE = 111.2
# These two values must agree with `Atlas.Town.radius`.
PEOPLE_PER_SQUARE_KILOMETRE = 4000
LEAST_POPULATION = 2000
# A town with at least this many people can be found by its names in other languages.
POPULATION_FOR_OTHER_NAMES = 15_000
# To stay within the size, only a city with this many people keeps other names of more than this many bytes.
POPULATION_FOR_LONG_NAMES = 1_000_000
LONGEST_OTHER_NAME = 24
# An outline stands for a region if at least this share of the towns inside it belong to that region.
LEAST_PURITY = 0.8
UNITS_PER_DEGREE = 2000
MOST_STEP = 32_000
DISTRICT_FLAG = 1 << 31
# These names in the sources are out of date, or are not the ones that people use.
BETTER_NAMES = {
    "The Netherlands": "Netherlands",
    "Rhône-Alpes": "Auvergne-Rhône-Alpes",
    "Bourgogne": "Bourgogne-Franche-Comté",
    "Basilicate": "Basilicata",
    "Baden-Wurttemberg": "Baden-Württemberg",
}

Region = tuple[str, str]


@dataclass
class Town:
    name: str
    other_names: list[str]
    latitude: float
    longitude: float
    population: int
    zone: str
    # The country's code and the region's code.
    region: Region
    # GeoNames' feature code and the county. Both are known only for towns of 2,000 people or more.
    kind: str = ""
    county: str = ""
    city: "Town | None" = None

    @property
    def radius(self) -> float:
        return math.sqrt(max(self.population, LEAST_POPULATION) / PEOPLE_PER_SQUARE_KILOMETRE / math.pi)

    @property
    def cell(self) -> int:
        return min(int(self.latitude + 90), 179) * 360 + int(self.longitude + 180) % 360

    def distance(self, other: "Town") -> float:
        across = (self.longitude - other.longitude) * math.cos(math.radians(self.latitude))
        return math.hypot(across, self.latitude - other.latitude) * KILOMETRES_PER_DEGREE


def plain(name: str) -> str:
    return BETTER_NAMES.get(name, re.sub("^((State|Region|Canton|County) of|City state) ", "", name.strip()))


def read_towns(folder: Path) -> list[Town]:
    return [
        Town(
            row["name"],
            row["alternatenames"],
            row["latitude"],
            row["longitude"],
            row["population"],
            row["timezone"],
            (row["countrycode"], row["admin1code"]),
        )
        for row in json.loads((folder / "cities500.json").read_text()).values()
    ]


def add_details(towns: list[Town], listing: Path) -> dict[Region, str]:
    """Gives the towns their kinds and counties from ExifTool's extract of GeoNames. Returns the regions' names."""
    namesakes = defaultdict(list)
    for town in towns:
        namesakes[town.region[0], town.name].append(town)
    votes = defaultdict[Region, Counter[str]](Counter)
    for row in csv.DictReader(listing.read_text().splitlines()[1:]):
        for town in namesakes[row["CountryCode"], row["City"]]:
            if math.hypot(town.latitude - float(row["Latitude"]), town.longitude - float(row["Longitude"])) < 0.02:
                town.kind, town.county = row["FeatureCode"], row["Subregion"]
                votes[town.region][plain(row["Region"])] += 1
    return {region: names.most_common(1)[0][0] for region, names in votes.items()}


def is_part_of(town: Town, city: Town) -> bool:
    """GeoNames marks only some districts as such, so the others are recognized by how deep in a city they lie."""
    radii = town.distance(city) / city.radius
    if town.kind in ("PPLC", "PPLA"):
        return False
    if town.kind == "PPLX":
        return radii < 3
    if radii < (0.75 if city.population >= 5_000_000 else 0.4):
        return city.population >= POPULATION_FOR_OTHER_NAMES
    is_seat = town.kind.startswith("PPLA")
    is_large = city.population >= max(100_000, 10 * town.population)
    return radii < 1 and is_large and not is_seat and town.county in ("", city.county)


def find_districts(towns: list[Town]) -> None:
    """Sets the city of each district. The largest towns go first, so that a district is never taken for a city."""
    cities = defaultdict[Region, list[Town]](list)
    for town in sorted(towns, key=lambda town: -town.population):
        near = [city for city in cities[town.region] if abs(city.latitude - town.latitude) < 1]
        around = [city for city in near if is_part_of(town, city)]
        town.city = min(around, key=lambda city: town.distance(city) / city.radius, default=None)
        if town.city is None and town.population >= LEAST_POPULATION:
            cities[town.region].append(town)


def read_outlines(package: Path, towns: list[Town], countries: set[str]) -> dict[Region, Any]:
    """Joins Natural Earth's provinces into GeoNames' regions. The towns inside a province say which one it is in."""
    points = shapely.STRtree(shapely.points([(town.longitude, town.latitude) for town in towns]))
    parts = defaultdict(list)
    for blob, code in sqlite3.connect(package).execute("SELECT geom, iso_a2 FROM states_provinces ORDER BY fid"):
        # A GeoPackage puts eight bytes and an envelope before the shape.
        shape = shapely.from_wkb(blob[8 + (0, 32, 48, 48, 64)[blob[3] >> 1 & 7] :])
        inside = [towns[index].region for index in sorted(points.query(shape, predicate="contains"))]
        stated = code if code in countries else ""
        country, share = Counter(region[0] for region in inside).most_common(1)[0] if inside else (stated, 0)
        if stated and share < LEAST_PURITY * len(inside):
            country = stated
        own = Counter(region for region in inside if region[0] == country)
        purest = [region for region, count in own.items() if count >= LEAST_PURITY * own.total()]
        parts[purest[0] if purest else (country, "")].append(shape)
    return {region: shapely.union_all(shapes) for region, shapes in parts.items()}


def folded(name: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(letter)
    )


def names_of(town: Town) -> bytes:
    """Leaves out airport codes, which are in capitals, and phonetic spellings, which start in lower case."""
    names = {folded(town.name): town.name}
    for name in town.other_names if town.population >= POPULATION_FOR_OTHER_NAMES else []:
        fits = len(name.encode()) <= LONGEST_OTHER_NAME or town.population >= POPULATION_FOR_LONG_NAMES
        if name and not name[0].islower() and not name.isupper() and fits:
            names.setdefault(folded(name), name)
    return ("\t".join(names.values()) + "\n").encode()


def pack_towns(towns: list[Town], regions: dict[Region, int], zones: list[str]) -> list[bytes]:
    ordered = sorted(towns, key=lambda town: (town.cell, -town.population, town.name))
    offsets: dict[bytes, int] = {}
    zone_numbers = {zone: number for number, zone in enumerate(zones)}
    records, length = bytearray(), 0
    for town in ordered:
        names = names_of(town.city or town)
        if names not in offsets:
            offsets[names], length = length, length + len(names)
        row, column = divmod(town.cell, 360)
        north, east = town.latitude + 90 - row, (town.longitude + 180) % 360 - column
        size = round(math.log2(max(town.population, 1)) * 10)
        records += struct.pack("<I", offsets[names] | (DISTRICT_FLAG if town.city else 0))
        records += struct.pack("<HH", round(north * 65535), round(east * 65535))
        records += struct.pack("<HHB", regions[town.region], zone_numbers[town.zone], size)
    counts = Counter(town.cell for town in towns)
    starts = [0]
    for cell in range(180 * 360):
        starts.append(starts[-1] + counts[cell])
    return [struct.pack(f"<{len(starts)}I", *starts), bytes(records), b"".join(offsets)]


def pack_outlines(outlines: dict[Region, Any], regions: dict[Region, int]) -> list[bytes]:
    rings, steps = bytearray(), bytearray()
    for region, shape in sorted(outlines.items()):
        for ring in shapely.get_rings(shapely.get_parts(shapely.segmentize(shape, MOST_STEP / UNITS_PER_DEGREE))):
            # QGIS cuts the land off a tenth of a degree before the date line, which would leave a gap there.
            degrees = [(math.copysign(180, x) if abs(x) > 179.899 else x, y) for x, y in ring.coords]
            points = [(round(x * UNITS_PER_DEGREE), round(y * UNITS_PER_DEGREE)) for x, y in degrees]
            xs, ys = zip(*points, strict=True)
            bounds = (min(xs), min(ys), max(xs), max(ys))
            rings += struct.pack("<9i", regions[region], len(steps) // 4, len(points) - 1, *points[0], *bounds)
            for (x, y), (next_x, next_y) in pairwise(points):
                steps += struct.pack("<hh", next_x - x, next_y - y)
    return [bytes(rings), bytes(steps)]


def main(geonames: Path, listing: Path, package: Path, target: Path) -> None:
    countries = {
        code: plain(row["name"]) for code, row in json.loads((geonames / "countries.json").read_text()).items()
    }
    towns = read_towns(geonames)
    region_names = add_details(towns, listing)
    # These kinds stand for towns that no longer exist.
    towns = [town for town in towns if town.kind not in ("PPLH", "PPLQ", "PPLW")]
    find_districts(towns)
    for town in towns:
        if not region_names.get(town.region):
            town.region = (town.region[0], "")
    outlines = read_outlines(package, towns, set(countries))
    regions = {region: number for number, region in enumerate(sorted({town.region for town in towns} | set(outlines)))}
    zones = sorted({town.zone for town in towns})
    table = [
        f"{countries.get(country, '')}\t{region_names[country, code] if code else ''}" for country, code in regions
    ]
    sections = ["\n".join(table).encode(), "\n".join(zones).encode()]
    sections += pack_towns(towns, regions, zones) + pack_outlines(outlines, regions)
    atlas = struct.pack("<7I", *map(len, sections)) + b"".join(sections)
    if len(atlas) > MOST_BYTES:
        sys.exit(f"the atlas has {len(atlas):,} bytes, and may have at most {MOST_BYTES:,}")
    target.write_bytes(atlas)
    print(f"{len(towns):,} towns, {len(regions):,} regions, {len(atlas):,} bytes")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:5]))
