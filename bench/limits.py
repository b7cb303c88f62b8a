"""Gives the program one input after another that is past a limit, and prints what each refusal cost.

Usage: python3 bench/limits.py PROGRAM [PART_OF_A_NAME]
"""
import base64
import bz2
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

MOST_SECONDS = 2
MOST_MIB = 1024
MIB = 1 << 20
PEOPLE = "activities.rest = {}\nroles.any = {}\npeople.ann = {}\n"
OSM = "<osm version='0.6'>"

# A file's name, a part of the message that is to refuse it, and what makes its contents.
Case = tuple[str, str, Callable[[], str | bytes]]


def each(count: int, pattern: str) -> str:
    """The pattern that many times, with a number from 0 in place of each @."""
    return "".join(pattern.replace("@", str(i)) for i in range(count))


def counted_sections() -> Iterator[Case]:
    for section, most, body in [
        ("needs", 32, ""), ("regions", 32, "position = [0, 0], radius = 1"), ("traits", 64, ""), ("skills", 64, ""),
        ("goals", 32, ""), ("weather", 64, ""), ("cycles", 64, "value = 1"), ("influences", 256, ""),
        ("items", 256, ""), ("cues", 256, ""), ("vars", 1024, "start = 0"), ("extras", 64, "entry = 'ann'"),
        ("activities", 4096, ""), ("roles", 4096, ""), ("kinds", 4096, ""), ("areas", 32000, ""), ("rules", 4096, ""),
        ("posts", 4096, ""), ("stimuli", 4096, ""), ("scenes", 4096, ""), ("people", 20000, ""),
    ]:
        def make(line: str = f"{section}.a@ = {{ {body} }}\n") -> str:
            return PEOPLE + each(100_000, line)
        yield f"{section}.toml", str(most), make


def worlds() -> list[Case]:
    def activity(keys: str) -> str:
        return f"{PEOPLE}[activities.a]\n{keys}\n"

    def town(people: int, keys: str) -> str:
        return f"population = {people}\nkinds.hut = {{}}\n{PEOPLE}{keys}\n"

    def place(keys: str) -> str:
        return f"{PEOPLE}[places.a]\nposition = [0, 0]\n{keys}\n"

    return [
        ("bytes.toml", "64 MiB", lambda: "#" * (65 * MIB)),
        ("values.toml", "3000000 values", lambda: "a = [" + "1," * 30_000_000 + "]"),
        ("inherited.toml", "3000000 values",
         lambda: "roles.a.tags = [" + each(4000, "'t@',") + "]\n" + each(4000, "roles.b@.extends = 'a'\n")),
        ("extends.toml", "32 steps", lambda: "".join(f"roles.a{i}.extends = 'a{i + 1}'\n" for i in range(4000))),
        ("nesting.toml", "16 deep", lambda: "a = " + "[" * (60 * MIB)),
        ("name.toml", "100 bytes", lambda: PEOPLE + "needs." + "a" * (60 * MIB) + " = {}"),
        ("unknown_name.toml", "no ", lambda: activity("at = '" + "a" * (60 * MIB) + "'")),
        ("expression.toml", "2000", lambda: activity("vote = '" + "1+" * (30 * MIB) + "1'")),
        ("brackets.toml", "32", lambda: activity("vote = '" + "(" * 900 + "1" + ")" * 900 + "'")),
        ("hours.toml", "2000", lambda: activity("hours = '" + "09:00-10:00," * (5 * MIB) + "'")),
        ("errors.toml", "", lambda: PEOPLE + each(200_000, "places.p@ = { positoin = 1 }\n")),
        ("population.toml", "20000000", lambda: town(20_000_001, "")),
        ("counts.toml", "20000000", lambda: PEOPLE + each(20, "people.a@.count = 20000000\n")),
        ("side_tables.toml", "500000000", lambda: town(20_000_000, each(256, "items.a@ = {}\n"))),
        ("town_side_tables.toml", "500000000",
         lambda: town(3_000_000, each(120, "items.a@ = {}\n") + "town.people_per_place.hut = 1")),
        ("town_places.toml", "4000000", lambda: town(20_000_000, "town.people_per_place.hut = 1")),
        ("town_blocks.toml", "1000000 blocks", lambda: town(20_000_000, "town.people_per_block = 1")),
        ("sought_kinds.toml", "40000000", lambda: town(1_000_000, "town.people_per_place.hut = 1\n" + each(
            60, "kinds.k@ = {}\ntown.people_per_place.k@ = 1000\nactivities.a@.at = 'k@'\n"))),
        ("wilds.toml", "16777216", lambda: town(20_000_000, "wilds = {}")),
        ("grid.toml", "16777216", lambda: PEOPLE + "map.rows = [" + ("'" + "." * 7000 + "',") * 7000 + "]"),
        ("scenery.toml", "2000",
         lambda: PEOPLE + "scenery.a = { look = 'water', points = [" + "[0,0]," * 900_000 + "] }"),
        ("doors.toml", "512", lambda: PEOPLE + "areas.a = {}\n" + each(
            50_000, "doors.d@ = { to = 'a', position = [@, 0] }\n")),
        ("slots.toml", "1000", lambda: place(each(64, "slots.s@ = 1000\n"))),
        ("coordinate.toml", "1000000", lambda: place("bounds = [0, 0, 1e30, 1]")),
        ("tags.toml", "4096",
         lambda: each(100, "roles.r@.tags = [" + "".join(f"'t@_{i}'," for i in range(4000)) + "]\n")),
        ("stages.toml", "32", lambda: activity("stages = [" + "{ do = 'a' }," * 200_000 + "]")),
        ("options.toml", "64", lambda: PEOPLE + each(4000, "activities.a@ = {}\n") + each(19_000, "people.a@ = {}\n")),
        ("overrides.toml", "50000", lambda: PEOPLE + each(10, "activities.a@ = {}\n") + each(
            6000, "[people.a@.overrides]\n" + "".join(f"a{i}.vote = @\n" for i in range(10)))),
        ("interrupts.toml", "64", lambda: PEOPLE + each(4000, "activities.a@.interrupt.when = 'world.day == @'\n")),
        ("personal_rules.toml", "64", lambda: PEOPLE + "needs.a = {}\n" + each(4000, "rules.a@.below.a = 0\n")),
        ("sets_of_hours.toml", "60000", lambda: PEOPLE + "".join(
            f"places.p{i} = {{ kind = 'a', position = [0, 0], "
            f"open = 'sunrise+{i % 300}min to sunset+{i // 300}min' }}\n"
            for i in range(70_000))),
        ("rates.toml", "100000", lambda: PEOPLE + each(32, "needs.n@ = {}\ntraits.t@ = {}\n") + each(
            32, "regions.r@ = { position = [0, 0], radius = 1 }\npeople.a@.traits = 't@'\n")),
        ("duration.toml", "3650", lambda: activity("lasts = '99999999d'")),
        ("scale.toml", "10000", lambda: PEOPLE + "clock.scale = 1e9"),
    ]


def gzipped(head: str, piece: bytes, count: int) -> bytes:
    """Packs the piece only once: after a full flush, its packed bytes can be repeated."""
    packer = zlib.compressobj(wbits=31)
    start = packer.compress(head.encode()) + packer.flush(zlib.Z_FULL_FLUSH)
    return start + (packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH)) * count


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


def pbf(group: bytes, count: int) -> bytes:
    def blob(kind: bytes, content: bytes) -> bytes:
        body = b"\x10" + varint(len(content)) + field(3, zlib.compress(content))
        header = field(1, kind) + b"\x18" + varint(len(body))
        return struct.pack(">I", len(header)) + header + body

    strings = field(1, field(1, b"") + field(1, b"a" * 1000))
    return blob(b"OSMHeader", field(4, b"OsmSchema-V0.6")) + blob(b"OSMData", strings + field(2, group)) * count


def laughs(root: str) -> str:
    entities = "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(12))
    return f"<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e0 'ha'>{entities}]>{root}"


def maps() -> list[Case]:
    ones = b"\x02" * 8_000_000
    return [
        ("bytes.osm", "512 MiB", lambda: b" " * (513 * MIB)),
        ("objects.osm", "5000000", lambda: OSM + each(5_000_001, "<node id='@' lat='1' lon='1'/>") + "</osm>"),
        ("blank.osm.gz", "512 MiB", lambda: gzipped(OSM, b" " * MIB, 50_000)),
        ("attribute.osm.gz", "512 MiB", lambda: gzipped(OSM + "<node user='", b"a" * MIB, 50_000)),
        ("way.osm.gz", "512 MiB", lambda: gzipped(OSM + "<way id='1'>", b"<nd ref='1'/>" * 80_000, 50_000)),
        ("blank.osm.bz2", "512 MiB", lambda: bz2.compress(OSM.encode() + b" " * (600 * MIB))),
        ("entities.osm", "", lambda: laughs(OSM + "<node id='1' user='&e12;'/></osm>")),
        ("nesting.osm", "", lambda: OSM + "<a>" * (100 * MIB)),
        ("wide.osm", "900", lambda: OSM + "<node id='1' lat='0' lon='0'/><node id='2' lat='50' lon='50'/><way id='1'>"
                                          "<nd ref='1'/><nd ref='2'/><tag k='highway' v='path'/></way></osm>"),
        ("objects.osm.pbf", "5000000", lambda: pbf(field(2, field(1, ones) + field(8, ones) + field(9, ones)), 999)),
        ("way.osm.pbf", "512 MiB", lambda: pbf(field(3, b"\x08\x01" + field(8, ones)), 999)),
        ("tags.osm.pbf", "512 MiB", lambda: pbf(field(3, field(2, b"\x01" * MIB) + field(3, b"\x01" * MIB)), 999)),
    ]


def tiled() -> list[Case]:
    def tmx(side: int, body: str) -> str:
        return f"<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='8' tileheight='8'>{body}</map>"

    def layer(compression: str, packed: bytes) -> str:
        text = base64.b64encode(packed).decode()
        return f"<layer><data encoding='base64' compression='{compression}'>{text}</data></layer>"

    def objects(text: str, name: str = "Things") -> str:
        return f"<objectgroup name='{name}'>{text}</objectgroup>"

    # Each block of the zstd frame is one byte, 131,072 times.
    zstd = b"\x28\xb5\x2f\xfd\x00\x58" + b"\x02\x00\x10\x01" * 400_000 + b"\x03\x00\x10\x01"
    too_many = "more than the 1000000 tiles"
    return [
        ("bytes.tmx", "64 MiB", lambda: tmx(1, " " * (400 * MIB))),
        ("gzip.tmx", too_many, lambda: tmx(1000, layer("gzip", gzipped("", bytes(MIB), 40_000)))),
        ("zlib.tmx", too_many, lambda: tmx(1000, layer("zlib", zlib.compress(bytes(200 * MIB))))),
        ("zstd.tmx", too_many, lambda: tmx(1000, layer("zstd", zstd))),
        ("layers.tmx", "32000000", lambda: tmx(1000, layer("zlib", zlib.compress(bytes(4_000_000))) * 5000)),
        ("cells.tmx", "16777216", lambda: tmx(9000, "")),
        ("entities.tmx", "", lambda: laughs(tmx(1, "<layer><data encoding='csv'>&e12;</data></layer>"))),
        ("nesting.tmx", "64", lambda: tmx(1, "<group>" * 3_000_000 + "</group>" * 3_000_000)),
        ("marks.tmx", "8000000", lambda: tmx(1, "<a/>" * 15_000_000)),
        ("elements.tmx", "1000000", lambda: tmx(1, "<a/>" * 7_900_000)),
        ("objects.tmx", "200000", lambda: tmx(9, objects("<object x='1' y='1'/>" * 900_000))),
        ("kinds.tmx", "4000", lambda: tmx(9, objects(each(190_000, "<object type='k@' x='1' y='1'/>")))),
        ("shapes.tmx", "", lambda: tmx(1000, objects(
            "<object x='0' y='0' width='8000' height='8000'><ellipse/></object>" * 100_000, "Collision"))),
        ("nesting.tmj", "64", lambda: '{"layers": ' + "[" * (60 * MIB)),
        ("elements.tmj", "1000000", lambda: '{"layers": [' + "{}," * (20 * MIB) + "{}]}"),
        ("tiles.tmj", "", lambda: '{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": '
                                  '[{"type": "tilelayer", "data": [' + "1," * (30 * MIB) + "1]}]}"),
    ]


def levels() -> list[Case]:
    floor = "v 0 0 0\nv 0 0 50\nv 50 0 0\nf 1 2 3\n"

    def gltf(nodes: str, count: int = 3, length: int = 36) -> str:
        triangle = base64.b64encode(struct.pack("<9f", 0, 0, 0, 0, 0, 50, 50, 0, 0)).decode()
        return (f'{{"asset": {{"version": "2.0"}}, "nodes": [{nodes}], '
                '"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], '
                f'"accessors": [{{"bufferView": 0, "componentType": 5126, "count": {count}, "type": "VEC3"}}], '
                '"bufferViews": [{"buffer": 0, "byteLength": 36}], '
                f'"buffers": [{{"byteLength": {length}, "uri": "data:application/octet-stream;base64,{triangle}"}}]}}')

    return [
        ("triangles.obj", "400000", lambda: floor + "f 1 2 3\n" * (4 * MIB)),
        ("lines.obj", "5000000", lambda: "v 0 0 0\n" * (20 * MIB)),
        ("wide.obj", "5000 m", lambda: floor.replace("50", "1e9")),
        ("tall.obj", "400 m", lambda: floor.replace("50", "999") + "v 900 900 0\nv 900 0 0\nf 3 4 5\n"),
        ("walls.obj", "square kilometres", lambda: floor + each(4900, "v @ 0 0\nv @ 2 0\nv @ 0 4900\nf -1 -2 -3\n")),
        ("places.obj", "10000", lambda: floor + each(100_000, "o house_@\nf 1 2 3\n")),
        ("nesting.gltf", "64", lambda: '{"nodes": ' + "[" * (60 * MIB)),
        ("copies.gltf", "400000", lambda: gltf('{"mesh": 0},' * 410_000 + "{}")),
        ("nodes.gltf", "1000000", lambda: gltf("{}," * (20 * MIB) + "{}")),
        ("values.gltf", "8000000", lambda: gltf('{"children": [' + "1," * (30 * MIB) + "1]}")),
        ("count.gltf", "", lambda: gltf('{"mesh": 0}', count=4_000_000_000)),
        ("buffer.gltf", "", lambda: gltf('{"mesh": 0}', length=40_000_000_000)),
    ]


def tables() -> list[Case]:
    return [
        ("bytes.csv", "1 MiB", lambda: "," * (500 * MIB)),
        ("tasks.csv", "1000 tasks", lambda: each(60_000, "Job@,Joy,-1\n")),
        ("needs.csv", "32", lambda: "Sing" + each(80_000, ",Need@,1")),
    ]


def measure(program: Path, case: Case) -> bool:
    name, expected, make = case
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts at its parent's, so another process makes the file.
        if os.fork() == 0:
            contents = make()
            Path(folder, name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
            os._exit(0)
        os.wait()

        def confine() -> None:
            resource.setrlimit(resource.RLIMIT_CPU, (5 * MOST_SECONDS,) * 2)
            resource.setrlimit(resource.RLIMIT_AS, (4 * MOST_MIB * MIB,) * 2)

        command = ["check", name] if name.endswith(".toml") else ["import", name, "-o", "world"]
        with subprocess.Popen([program, *command], cwd=folder, preexec_fn=confine, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as child:
            assert child.stdout is not None
            said = child.stdout.read(MIB).decode(errors="replace")
            child.stdout.close()
            _, status, usage = os.wait4(child.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    mib = usage.ru_maxrss // 1024
    refused = os.waitstatus_to_exitcode(status) == 1 and expected in said and "not enough memory" not in said
    passed = refused and seconds <= MOST_SECONDS and mib <= MOST_MIB
    first_line = said.partition("\n")[0][:110]
    print(f"{'ok' if passed else 'MISS':4} {name:22} {seconds:5.2f} s {mib:5} MiB  {first_line}", flush=True)
    return passed


def main() -> int:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    cases = [*counted_sections(), *worlds(), *maps(), *tiled(), *levels(), *tables()]
    results = [measure(Path(sys.argv[1]).resolve(), case) for case in cases if "".join(sys.argv[2:]) in case[0]]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
