"""Drives build/web/index.html in Chromium, and holds it against the desktop program. Pictures go to build/web/seen."""

import base64
import json
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import quote, unquote

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

BUILD = Path(__file__).resolve().parents[2] / "build"
PAGE = (BUILD / "web/index.html").as_uri()
SEEN = BUILD / "web/seen"


def framelab(*words):
    done = subprocess.run([BUILD / "framelab", *words, "--json"], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        shutil.rmtree(SEEN, ignore_errors=True)
        SEEN.mkdir()
        options = webdriver.ChromeOptions()
        for flag in ["headless", "use-angle=swiftshader", "enable-unsafe-swiftshader", "window-size=900,1150"]:
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {"download.default_directory": str(SEEN)})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardSanitizedWrite"]})

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def until(self, condition):
        return WebDriverWait(self.browser, 120, poll_frequency=0.05).until(lambda _: condition())

    def settle(self):
        self.until(lambda: self.script("return globalThis.page?.events.length === 0 && page.controls !== '{}'"))
        turns = self.script("return page.turns")
        self.until(lambda: self.script("return page.turns") > turns + 8)

    def open(self, link):
        self.browser.get("about:blank")
        self.browser.get(link if link.startswith("file:") else f"{PAGE}#{quote(link)}")
        self.settle()

    def click(self, name, across=0.5):
        x, y, width, height = self.until(lambda: json.loads(self.script("return page.controls")).get(name))
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(int(x + across * width), y + height // 2).click()
        actions.perform()
        self.settle()

    def drop(self, name, content):
        self.script(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[1]), c => c.charCodeAt(0))], arguments[0]));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));""",
            name,
            base64.b64encode(content).decode(),
        )
        time.sleep(0.3)
        self.settle()

    def link(self):
        self.click("Copy link")
        return self.script("return page.pasted")

    def download(self, name):
        self.click("Screenshot")
        file = self.until(lambda: next(SEEN.glob("framelab-*.png"), None))
        self.browser.save_screenshot(str(SEEN / f"page-{name}.png"))
        return file.rename(SEEN / f"{name}.png")

    def test_each_scene_draws_what_the_desktop_does(self):
        for scene in ["spheres", "layers", "ships", "terrain", "timecode", "display"]:
            with self.subTest(scene):
                self.open(f"{scene} --time 0.7 --overlay off")
                here, there = self.download(scene), SEEN / f"desktop-{scene}.png"
                framelab("shot", "--from", here, "-o", there)
                self.assertGreater(framelab("diff", here, there)["psnr"] or 99, 33)

    def test_a_slider_goes_into_a_link_and_back(self):
        self.open("spheres --dof off --time 0.5")
        self.click("FPS cap", 0.25)
        link = self.link()
        self.assertRegex(unquote(link), r"#spheres .*--fps \d")
        self.open(link)
        self.assertEqual(self.link().split("--time")[0], link.split("--time")[0])

    def test_dropped_files_open(self):
        self.open("spheres --dof off --time 0.1")
        self.drop("game.csv", b"10\n" * 100 + b"90\n" + b"10\n" * 100)
        self.until(lambda: "Close the log" in self.script("return page.controls"))
        self.browser.save_screenshot(str(SEEN / "page-log.png"))
        self.click("Save the report")
        report = self.until(lambda: next(SEEN.glob("framelab-report-*.html"), None))
        self.assertIn("1 stutter of 90 ms", report.read_text())
        self.click("Close the log")
        self.click("display")
        self.click("Sample log")
        self.until(lambda: "simulated-sample.csv" in unquote(self.link()))
        self.browser.save_screenshot(str(SEEN / "page-sample-log.png"))
        framelab("shot", "ships", "--lesson", "own", "--code-text", "x = 7 function update() end", "-o", SEEN / "own.png")
        self.drop("own.png", (SEEN / "own.png").read_bytes())
        self.assertIn("'x = 7 function update() end'", unquote(self.link()))

    def keys(self, text, ctrl=False):
        actions = ActionChains(self.browser, duration=0)
        (actions.key_down(Keys.CONTROL).send_keys(text).key_up(Keys.CONTROL) if ctrl else actions.send_keys(text)).perform()
        self.settle()

    def address(self):
        return unquote(self.browser.current_url)

    def test_reload_and_back_keep_typed_code(self):
        self.open("ships --lesson jump --lanes 10")
        self.click("code-text")
        self.keys("a", ctrl=True)
        self.keys("half(")
        self.until(lambda: "'half('" in self.address())
        self.keys(Keys.PAGE_DOWN)
        self.until(lambda: "follow" in self.address())
        self.browser.refresh()
        self.settle()
        self.keys(Keys.PAGE_UP)
        self.until(lambda: "'half('" in self.address())
        self.browser.back()
        self.browser.back()
        self.settle()
        self.keys("c", ctrl=True)
        self.assertRegex(unquote(self.script("return page.pasted")), r"jump --lanes 10 --code-text 'half\('")

    def reload(self):
        time.sleep(0.6)
        self.browser.refresh()
        self.settle()

    def controls(self):
        return json.loads(self.script("return page.controls"))

    def moment(self):
        self.keys("c", ctrl=True)
        return unquote(self.script("return page.pasted"))

    def test_reload_back_and_forward_keep_the_timeline(self):
        self.open("spheres --dof off --fps 10")
        self.keys("h")
        time.sleep(1)
        self.keys(" ")
        paused = self.moment()
        self.reload()
        self.assertEqual(self.moment(), paused)
        self.click("layers")
        self.keys(" ")
        layers = self.moment()
        self.browser.back()
        self.settle()
        self.assertEqual(self.moment(), paused)
        self.keys(Keys.HOME)
        self.assertRegex(self.moment(), r"--time 0( |$)")
        self.browser.forward()
        self.settle()
        self.assertEqual(self.moment(), layers)

    def test_reload_keeps_the_last_two_screenshots_in_compare(self):
        self.open("spheres --dof off --time 0.1")
        self.download("first")
        self.keys(".")
        self.download("second")
        self.click("Compare the last two")
        before = self.download("last-two")
        self.reload()
        self.assertTrue(framelab("diff", before, self.download("last-two-again"))["identical"])

    def drop_lecture(self, frame_ms):
        (SEEN / "talk.md").write_text("## A game\n\n    spheres --dof off --trace talk.csv --frames 1\n\n## Mend it\n\n    ships --exercise on\n")
        (SEEN / "talk.csv").write_text(f"{frame_ms}\n" * 200)
        self.browser.find_element("css selector", "input").send_keys(f"{SEEN / 'talk.md'}\n{SEEN / 'talk.csv'}")
        self.until(lambda: f"--time {frame_ms / 1000} " in self.moment())

    def test_a_lecture_outlasts_reload_and_back_and_goes_into_a_link(self):
        self.open("spheres --dof off --time 0.1")
        self.drop_lecture(10)
        self.drop_lecture(30)
        self.click("Next")
        self.click("code-text")
        self.keys("a", ctrl=True)
        self.keys("mine(")
        self.reload()
        self.assertRegex(self.moment(), r"(?s)'mine\(' .*--lecture 1\.\S+ --lecture-stop 2")
        self.browser.back()
        self.settle()
        self.assertRegex(self.moment(), r"--time 0\.03 .*talk\.csv.*--lecture-stop 1")
        self.click("Next")
        self.click("Bring back my code")
        self.assertIn("'mine('", self.moment())
        self.browser.save_screenshot(str(SEEN / "page-lecture.png"))
        self.click("Leave")
        self.click("Show the cure")
        self.assertIn("Hide the cure", self.controls())
        self.open(self.link())
        self.assertLessEqual({"Stops", "Show the cure"}, self.controls().keys())

    def test_dead_keys_compose_in_the_editor(self):
        self.open("ships --lanes 10")
        self.click("code-text")
        self.keys("a", ctrl=True)
        for accent, letter in [("^", "^"), ("´", "é")]:
            self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Dead"})
            self.browser.execute_cdp_cmd("Input.imeSetComposition", {"text": accent, "selectionStart": 1, "selectionEnd": 1})
            self.browser.execute_cdp_cmd("Input.insertText", {"text": letter})
        self.keys("x" + Keys.ESCAPE)
        self.assertIn("--code-text '^éx'", self.moment())

    def test_tab_moves_between_the_fields_of_a_new_stop(self):
        self.open("spheres --dof off --time 0.1")
        self.click("More")
        self.click("Add as a stop")
        for keys in ["Slow", Keys.TAB, "Watch red", Keys.ENTER]:
            self.keys(keys)
        lecture = self.until(lambda: next(SEEN.glob("lecture*.md"), None))
        self.until(lambda: "## Slow\nWatch red\n" in lecture.read_text())

    def test_a_stop_that_is_added_after_a_reload_joins_the_earlier_ones(self):
        self.open("spheres --dof off --time 0.1")
        for title in ["Before", "After"]:
            for old in SEEN.glob("lecture*.md"):
                old.unlink()
            self.click("More")
            self.click("Add as a stop")
            self.keys(title)
            self.keys(Keys.ENTER)
            lecture = self.until(lambda: next(SEEN.glob("lecture*.md"), None))
            self.until(lambda: f"## {title}" in lecture.read_text())
            self.moment()
            self.reload()
        self.assertIn("## Before", lecture.read_text())
        lecture.unlink()

    def test_a_link_gives_a_comparison_after_a_hitch_whole(self):
        self.open("spheres --dof off --time 0.1")
        self.keys("c")
        self.keys("h")
        self.keys(" ")
        self.keys("c", ctrl=True)
        link = self.script("return page.pasted")
        self.assertEqual(unquote(link).count("--state"), 2)
        before = self.download("compared")
        self.open(link)
        self.assertTrue(framelab("diff", before, self.download("compared-again"))["identical"])

    def test_two_files_of_one_name_are_two_files_and_a_link_opens_without_them(self):
        self.open("spheres --dof off --time 0.1")
        self.drop("game.csv", b"10\n" * 200)
        self.keys("c")
        self.drop("game.csv", b"30\n" * 200)
        self.keys("c", ctrl=True)
        link = self.script("return page.pasted")
        self.assertRegex(unquote(link), r"/game\.csv.*/game \(2\)\.csv")
        self.browser.save_screenshot(str(SEEN / "page-two-logs.png"))
        self.open(link)
        self.assertIn("Edit B", self.script("return page.controls"))
        self.assertNotIn("Close the log", self.script("return page.controls"))

    def test_held_keys_are_released_on_blur_and_with_command(self):
        self.open("terrain --detail 8 --time 0.1")
        for ending in ["new Event('blur')", "new KeyboardEvent('keyup', {key: 'Meta', code: 'MetaLeft'})"]:
            events = self.script(
                f"""dispatchEvent(new KeyboardEvent("keydown", {{key: "w", code: "KeyW"}}));
                dispatchEvent({ending});
                return page.events.filter((event) => event.key === "w").map((event) => event.type);"""
            )
            self.assertEqual(events, ["keydown", "keyup"])
            self.settle()

    def test_a_lecture_opens_with_the_files_that_come_with_it(self):
        self.open("spheres --dof off --time 0.1")
        (SEEN / "talk.md").write_text("## Mend it\n\n    ships --exercise on\n\n## A game\n\n    display --trace talk.csv\n")
        (SEEN / "talk.csv").write_text("10\n" * 200)
        self.browser.find_element("css selector", "input").send_keys(f"{SEEN / 'talk.md'}\n{SEEN / 'talk.csv'}")
        link = self.until(lambda: "--exercise on" in unquote(self.browser.current_url) and self.browser.current_url)
        self.click("Next")
        self.until(lambda: "talk.csv" in unquote(self.browser.current_url))
        self.open(link)
        self.assertNotIn("cure-text", self.script("return page.controls"))
        self.browser.save_screenshot(str(SEEN / "page-exercise.png"))

    def test_a_picked_file_opens(self):
        self.open("spheres --dof off --time 0.1")
        (SEEN / "picked.csv").write_text("10\n" * 200)
        self.browser.find_element("css selector", "input").send_keys(str(SEEN / "picked.csv"))
        self.until(lambda: "Close the log" in self.script("return page.controls"))

    def test_it_runs_in_an_iframe(self):
        (SEEN / "lecture.html").write_text(f'<iframe src="{PAGE}#ships%20--time%200.1" width="800" height="600"></iframe>')
        self.browser.get((SEEN / "lecture.html").as_uri())
        self.browser.switch_to.frame(0)
        self.settle()
        self.assertIn("Lesson", self.script("return page.controls"))

    def test_without_webgl_it_says_so(self):
        self.before_each_page("HTMLCanvasElement.prototype.getContext = () => null")
        self.browser.get(PAGE)
        self.until(lambda: "needs WebGL 2" in self.browser.find_element("id", "notice").text)

    def before_each_page(self, source):
        added = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        self.addCleanup(self.browser.execute_cdp_cmd, "Page.removeScriptToEvaluateOnNewDocument", added)

    def test_it_needs_no_filtering_or_blending_of_32_bit_floats(self):
        # As on an iPhone. Chromium turns blending on by itself, so the page is also watched for any use of it.
        self.before_each_page(
            """const gl = WebGL2RenderingContext.prototype, lacked = /OES_texture_float_linear|EXT_float_blend/;
            const { getExtension, getSupportedExtensions, drawArrays } = gl;
            gl.getExtension = function (name) { return lacked.test(name) ? null : getExtension.call(this, name); };
            gl.getSupportedExtensions = function () { return getSupportedExtensions.call(this).filter((name) => !lacked.test(name)); };
            gl.drawArrays = function (...all) {
              if (this.isEnabled(this.BLEND) && this.getParameter(this.RED_BITS) === 32) globalThis.blendedFloats = true;
              drawArrays.apply(this, all);
            };"""
        )
        for name, words in {"layers": "layers --max-blur 40", "lens": "spheres --method lens --lens-samples 4", "plain": "spheres --tiles off"}.items():
            with self.subTest(name):
                self.open(f"{words} --time 0.7 --overlay off")
                here, there = self.download(f"phone-{name}"), SEEN / f"desktop-phone-{name}.png"
                framelab("shot", "--from", here, "-o", there)
                self.assertGreater(framelab("diff", here, there)["psnr"] or 99, 33)
                self.assertFalse(self.script("return globalThis.blendedFloats"))

    def test_on_a_phone_text_is_legible_and_a_swipe_on_a_slider_scrolls(self):
        phone = {"width": 390, "height": 700, "deviceScaleFactor": 3, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.open("spheres --dof off --time 0.5")

        def touch(name, across, rise):
            x, y, width, height = (length / 3 for length in json.loads(self.script("return page.controls"))[name])
            for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)]:
                points = [] if share is None else [{"x": x + across * width, "y": y + height / 2 - share * rise}]
                self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.settle()

        before = json.loads(self.script("return page.controls"))["FPS cap"][1]
        touch("FPS cap", 0.2, 30)
        self.assertAlmostEqual(before - json.loads(self.script("return page.controls"))["FPS cap"][1], 90, delta=3)
        touch("Timeline", 0.03, 0)
        self.browser.save_screenshot(str(SEEN / "page-phone.png"))
        self.keys("c", ctrl=True)
        self.assertNotIn("--fps", unquote(self.script("return page.pasted")))
        self.keys(Keys.F12)
        picture = self.until(lambda: next(SEEN.glob("framelab-*.png"), None)).rename(SEEN / "phone.png")
        framelab("shot", "--from", picture, "--density", "1", "-o", SEEN / "phone-at-1.png")
        self.assertEqual(framelab("diff", picture, SEEN / "phone-at-1.png")["settings"], [{"name": "density", "a": "3", "b": "1"}])

    def test_only_a_finger_gets_buttons_for_undo_and_redo(self):
        self.open("spheres --dof off --time 0.5")
        self.assertNotIn("Undo", self.controls())
        for name, cap in [("20", "--fps 20 "), ("Undo", "spheres --dof off --time"), ("Redo", "--fps 20 ")]:
            x, y, width, height = self.controls()[name]
            for kind, points in [("touchStart", [{"x": x + width / 2, "y": y + height / 2}]), ("touchEnd", [])]:
                self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.settle()
            self.assertIn(cap, self.moment())

    def test_a_software_renderer_gets_the_tiled_pass(self):
        pictures = {}
        for tiles in ["auto", "on", "off"]:
            self.open(f"spheres --time 0.7 --overlay off --tiles {tiles}")
            pictures[tiles] = self.download(f"tiles-{tiles}")
        self.assertIsNone(framelab("diff", pictures["auto"], pictures["on"])["psnr"])
        self.assertGreater(framelab("diff", pictures["auto"], pictures["off"])["psnr"], 38)

    def test_a_changed_fragment_applies(self):
        self.open("timecode --time 0.1")
        self.script("location.hash = 'ships%20--time%200.1'")
        self.until(lambda: "Lesson" in self.script("return page.controls"))

    def test_a_lost_context_comes_back_on_the_same_scene(self):
        self.open("layers --time 0.2")
        self.script("globalThis.loss = page.canvas.getContext('webgl2').getExtension('WEBGL_lose_context'); loss.loseContext()")
        self.until(lambda: self.script("return page.lost"))
        self.script("loss.restoreContext()")
        self.until(lambda: not self.script("return page.lost"))
        self.settle()
        self.assertEqual(framelab("sim", "--from", self.download("restored"))["scene"], "layers")


if __name__ == "__main__":
    unittest.main()
