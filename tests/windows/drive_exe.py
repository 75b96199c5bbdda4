"""Runs build/windows/framelab.exe under Wine, and holds it against the Linux program. It needs an X display."""

import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
import unittest
import zipfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXE = ROOT / "build/windows/framelab.exe"
PREFIX = Path(tempfile.mkdtemp())
WINE = {
    **os.environ,
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "LC_ALL": "C.UTF-8",
}
SCENES = [
    "spheres --fps 24 --policy interpolated --hitch 0.2:150",
    "layers",
    "ships --lesson jump",
    "terrain --detail 32",
    "timecode --rate 29.97df",
    "display --gpu 20",
]
TRIANGLE = {
    "asset": {"version": "2.0"},
    "scene": 0,
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "é.bin", "byteLength": 36}],
}


def write_geotiff(name, keys, cell, north):
    """Two by two heights, compressed with Deflate."""
    heights = zlib.compress(struct.pack("<4f", 0, 0, 0, 100))
    shorts = {256: [2], 257: [2], 258: [32], 259: [8], 262: [1], 273: [8], 279: [len(heights)], 339: [3]}
    shorts[34735] = [1, 1, 0, len(keys), *(number for key, value in keys.items() for number in (key, 0, 1, value))]
    doubles = {33550: [cell, cell, 0], 33922: [0, 0, 0, 500000 if cell > 1 else 10, north, 0]}
    body, entries = heights.ljust(64, b"\0"), b""
    for tag, values in sorted({**shorts, **doubles}.items()):
        packed = struct.pack(f"<{len(values)}{'H' if tag in shorts else 'd'}", *values)
        place = packed if len(packed) <= 4 else struct.pack("<I", 8 + len(body))
        entries += struct.pack("<HHI4s", tag, 3 if tag in shorts else 12, len(values), place)
        body += packed
    Path(name).write_bytes(b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(entries) // 12) + entries + bytes(4))


def setUpModule():
    # The server stays, so that each command starts quickly.
    subprocess.run(["wineserver", "--persistent"], env=WINE, check=True)
    subprocess.run(["wineboot"], env=WINE, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def tearDownModule():
    subprocess.run(["wineserver", "--kill"], env=WINE)
    subprocess.run(["wineserver", "--wait"], env=WINE)
    shutil.rmtree(PREFIX)


class Exe(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" ü")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, ROOT)
        os.chdir(folder.name)

    def run_program(self, program, words, more, status):
        done = subprocess.run([*program, *words.split(), *more], env=WINE, capture_output=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout) if "--json" in words else done.stderr.decode()

    def windows(self, words, *more, status=0):
        return self.run_program(["wine", EXE], words, more, status)

    def linux(self, words, *more, status=0):
        return self.run_program([ROOT / "build/framelab"], words, more, status)

    def test_it_needs_only_the_system_and_comes_with_its_licences(self):
        headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", EXE], capture_output=True, text=True).stdout
        system = "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 opengl32 setupapi shell32 user32 version winmm"
        self.assertLessEqual(set(re.findall(r"dll name: (\S+)\.dll", headers.lower())), set(system.split()))
        self.assertLess(EXE.stat().st_size, 30e6)
        with zipfile.ZipFile(EXE.with_name("framelab-windows.zip")) as packed:
            for name in ["framelab.exe", "manual/docs/windows.md", "licences/tiff.txt", "licences/libltc.txt", "licences/LGPL-3.txt"]:
                self.assertGreater(packed.getinfo(f"framelab/{name}").file_size, 500)

    def test_each_scene_has_the_numbers_and_the_picture_that_it_has_on_linux(self):
        def rounded(report):
            return json.loads(json.dumps(report), parse_float=lambda text: round(float(text), 6))

        for scene in SCENES:
            with self.subTest(scene):
                self.assertEqual(rounded(self.windows(f"sim {scene} --json")), rounded(self.linux(f"sim {scene} --json")))
                self.windows(f"shot {scene} --size 640x360 -o windows.png")
                self.linux("shot --from windows.png -o linux.png")
                self.linux("diff windows.png linux.png --min-psnr 35")

    def test_files_may_have_any_name(self):
        Path("Läufe 日本 🎮.csv").write_text("10\n" * 100 + "90\n" + "10\n" * 100, encoding="utf-16")
        self.assertEqual(self.windows("trace --max-stutters 0 --json", "Läufe 日本 🎮.csv", "-o", "日.html", status=1)["frames"], 201)
        self.assertIn("Läufe 日本 🎮.csv", Path("日.html").read_text())
        Path("my log.csv").write_text("10\n25\n" * 100)
        advice = subprocess.run(["wine", EXE, "trace", "my log.csv"], env=WINE, capture_output=True, text=True).stdout
        self.assertIn('--trace "my log.csv"', advice)
        self.assertIn("fehlt 日.csv", self.windows("trace", "fehlt 日.csv", status=2))

    def test_assimp_reads_in_a_child_process(self):
        Path("a 日本.gltf").write_text(json.dumps(TRIANGLE))
        one = b"\0\0\x80\x3f"
        Path("é.bin").write_bytes(bytes(12) + one + bytes(16) + one)
        self.windows("octree build -o a.oct", "a 日本.gltf")
        self.assertEqual(self.linux("octree info a.oct --json")["triangles"], 1)

    def test_a_geotiff_has_the_size_that_it_has_on_linux_or_is_refused(self):
        degrees, utm_in_feet, mercator = {1024: 2, 2048: 4326}, {1024: 1, 3072: 32632, 4099: 9002}, {1024: 1, 3072: 3857}
        for keys, cell, north in [(degrees, 0.001, 60), (utm_in_feet, 30, 5e6), (mercator, 30, 8.4e6)]:
            write_geotiff("höhe.tif", keys, cell, north)
            self.windows("octree build höhe.tif -o windows.oct")
            self.linux("octree build höhe.tif -o linux.oct")
            self.assertEqual(Path("windows.oct").read_bytes(), Path("linux.oct").read_bytes(), keys)
        write_geotiff("polar.tif", {1024: 1, 3072: 3413}, 30, 0)
        self.assertIn("gdalwarp", self.windows("octree build polar.tif -o polar.oct", status=2))

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        Path("a.csv").write_text("kept")
        self.windows("sim layers --layer gone.png@1 --csv a.csv", status=2)
        self.assertEqual(Path("a.csv").read_text(), "kept")
        self.windows("sim layers --csv a.csv")
        self.linux("sim layers --csv b.csv")
        self.assertEqual(Path("a.csv").read_bytes().split(b"\n")[0], Path("b.csv").read_bytes().split(b"\n")[0])
        self.windows("record layers --size 64x64 --frames 3 -o frames")
        self.assertEqual(sorted(os.listdir()), ["a.csv", "b.csv", "frames"])

    def test_what_it_lacks_is_named(self):
        self.assertIn("Linux", self.windows("game --time 2 -- love .", status=2))
        self.assertIn("ffmpeg", self.windows("record layers --size 64x64 -o a.mp4", status=2))

    def test_the_window_takes_keys_holds_its_cap_and_keeps_its_state(self):
        words = "show spheres --dof off --clock real --fps 10 --size 640x480 --json --controls c.json"
        self.assertAlmostEqual(self.windows(f"{words} --time 3")["frames"], 30, delta=2)
        os.remove("c.json")
        with subprocess.Popen(["wine", EXE, *words.split()], env=WINE, stdout=subprocess.PIPE) as window:
            self.addCleanup(window.kill)
            deadline = time.monotonic() + 60
            while not (Path("c.json").exists() and "ships" in Path("c.json").read_text()):
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.1)
            x, y, width, height = json.loads(Path("c.json").read_text())["ships"]
            clicks = f"mousemove --window %1 {x + width // 2} {y + height // 2} sleep 1 click 1 sleep 2"
            subprocess.run(["xdotool", "search", "--onlyvisible", "--name", "^framelab$", *clicks.split()], check=True)
            subprocess.run("xdotool key Next sleep 2 key ctrl+q".split(), check=True)
            self.assertEqual(json.loads(window.communicate(timeout=60)[0])["lesson"], "jump")
        self.assertEqual(len(list(PREFIX.glob("drive_c/users/*/AppData/Local/framelab/window.json"))), 1)


if __name__ == "__main__":
    unittest.main()
