"""The page in real Chromium, whose camera is a video file."""

import shutil
import socket
from pathlib import Path

import av
import cv2
import httpx
import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from arsketch.labels import LABELS
from arsketch.labels.phrases import Phrase
from arsketch.labels.translation import LANGUAGES, load_translation
from arsketch.models import load_model
from benchmarks.web_clients import Visit, as_jpeg, chromium, write_camera_video
from tests.figures import FIGURES

pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium: scripts/system-packages test")

PHONE, TABLET = (360, 640), (1024, 768)
SIZES = [PHONE, PHONE[::-1], TABLET, TABLET[::-1], (1366, 680)]

# Headless Chromium has no voices. A server of --lan is treated as another computer would be.
STAND_INS = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [false, true].map((localService) => ({ lang: "en-US", localService }));
speechSynthesis.speak = ({ text, voice }) => text && spoken.push([text, voice.localService]);
if (location.search && location.protocol === "http:")
  Object.defineProperty(window, "isSecureContext", { value: false });
"""

FIND_FAULTS = Path(__file__).with_name("find_faults.js").read_text()


class Page:
    def __init__(self, driver):
        self.driver, self.script, self.command = driver, driver.execute_script, driver.execute_cdp_cmd
        self.command("Page.addScriptToEvaluateOnNewDocument", {"source": STAND_INS})

    def open(self, url, size=PHONE, camera="granted"):
        self.driver.get("about:blank")
        self.allow_camera(camera)
        self.resize(size)
        self.driver.get(url)

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": True}
        self.command("Emulation.setDeviceMetricsOverride", metrics)

    def allow_camera(self, setting):
        self.command("Browser.setPermission", {"permission": {"name": "camera"}, "setting": setting})

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def tap(self, selector):
        self.wait(lambda: self.find(selector).is_displayed() and self.find(selector).is_enabled())
        self.find(selector).click()

    def wait(self, is_so):
        return WebDriverWait(self.driver, 60, 0.2).until(lambda _: is_so())

    def wait_for_name(self, name):
        self.wait(lambda: self.find("#name").text == name)

    def wait_for_notice(self, name):
        self.wait(self.find(f'[data-notice="{name}"]').is_displayed)

    def colored_share(self, canvas):
        """Of the canvas's middle, which is black and white until a model or a crayon colours it."""
        return self.script(
            """const small = new OffscreenCanvas(40, 40).getContext("2d"), canvas = arguments[0];
            small.drawImage(canvas, -40, -40, 120, 120);
            const { data } = small.getImageData(0, 0, 40, 40);
            return data.filter((red, at) => at % 4 === 0 && red - data[at + 2] > 70).length / 1600;""",
            self.find(canvas),
        )

    def draw_with_a_finger(self, strokes):
        box, points = self.find("#pad").rect, np.vstack(strokes)
        middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
        scale = 0.7 * min(box["width"], box["height"]) / np.ptp(points, axis=0).max()
        for stroke in strokes:
            places = middle + scale * (stroke - (points.min(axis=0) + points.max(axis=0)) / 2)
            for number, (x, y) in enumerate(places.tolist()):
                kind = "touchMove" if number else "touchStart"
                self.command("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            self.command("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture(scope="module")
def browser(sheet_frame, tmp_path_factory):
    video = write_camera_video(tmp_path_factory.mktemp("camera") / "house.y4m", [sheet_frame] * 2, fps=10)
    with chromium(video) as driver:
        yield Page(driver)


@pytest.fixture
def page(browser):
    yield browser
    browser.driver.get("about:blank")
    assert [entry for entry in browser.driver.get_log("browser") if entry["source"] != "network"] == []


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
class TestThreeWaysIn:
    def test_live(self, page, server, size):
        page.open(server.url, size)
        page.tap('#home [href="#live"]')
        page.wait_for_name("House")
        page.wait(lambda: page.colored_share("#view") > 0.05)
        assert page.script("return spoken")[-1] == ["House", True]
        page.tap("#go-home")
        page.wait(lambda: page.script("return !document.querySelector('#camera').srcObject.active"))

    def test_photo(self, page, server, size, sheet_frame, tmp_path):
        (tmp_path / "house.jpg").write_bytes(as_jpeg(sheet_frame, 95))
        page.open(server.url, size)
        page.tap('#home [href="#photo"]')
        page.wait(page.find("#choose-photo").is_displayed)
        page.find("#chosen-file").send_keys(str(tmp_path / "house.jpg"))
        page.wait_for_name("House")
        page.wait(lambda: page.colored_share("#view") > 0.05)
        page.tap("#voice")
        page.tap(".guess:nth-child(2)")
        page.wait_for_name(page.find(".guess:nth-child(2)").text)
        assert page.script("return spoken") == [["House", True]]
        page.tap("#voice")
        page.tap("#own")
        page.wait_for_name("Your drawing")
        page.tap("#new-photo")
        page.wait(page.find("#choose-photo").is_displayed)

    def test_draw(self, page, server, size):
        page.open(server.url, size)
        page.tap('#home [href="#draw"]')
        page.wait_for_name("Draw something!")
        page.draw_with_a_finger(FIGURES["house"])
        page.wait_for_name("House")
        page.tap("#clear")
        page.wait_for_name("Draw something!")
        page.tap("#undo")
        page.tap("#done")
        page.wait(lambda: page.find("#own").is_enabled() and page.colored_share("#view") > 0.05)
        assert page.find("#name").text == "House"
        page.tap("#draw-more")
        page.wait(page.find("#done").is_displayed)


def test_a_keyboard_is_enough_to_draw(page, server):
    page.open(server.url)
    page.find('#home [href="#draw"]').send_keys(Keys.ENTER)
    page.wait(page.find("#pad").is_displayed)
    keys = ActionChains(page.driver).send_keys(Keys.TAB, Keys.RIGHT)  # to the crayons, and on to the red one
    keys.key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).send_keys(" ", Keys.UP * 4, Keys.LEFT * 4, " ")
    keys.perform()
    assert page.colored_share("#pad") > 0.005
    ActionChains(page.driver).send_keys(Keys.TAB * 2, Keys.ENTER).perform()  # undo
    assert page.colored_share("#pad") == 0


def test_a_photo_a_clip_and_the_model_are_taken_home(page, server, sheet_frame, tmp_path):
    def download(pattern):
        return page.wait(lambda: next((path for path in tmp_path.glob(pattern) if path.stat().st_size), None))

    (tmp_path / "photo.jpg").write_bytes(as_jpeg(sheet_frame, 95))
    page.command("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.open(f"{server.url}#photo")
    page.find("#chosen-file").send_keys(str(tmp_path / "photo.jpg"))
    page.wait(lambda: page.find("#own").is_enabled() and page.colored_share("#view") > 0.05)
    page.tap("#save-clip")
    page.tap("#save-photo")
    photo = cv2.imread(str(download("arsketch-House.jpg")))
    assert (cv2.absdiff(cv2.resize(photo, (640, 480)), sheet_frame).max(axis=2) > 60).mean() > 0.01
    page.tap("#save-model")
    assert load_model(download("arsketch-house.glb")).parts
    with av.open(download("arsketch-House.[mw]*[4m]")) as clip:
        assert len([frame for frame in clip.decode() if frame.width == photo.shape[1]]) > 1


def test_a_blank_or_damaged_picture_is_explained(page, server, tmp_path):
    page.open(f"{server.url}#photo")
    for notice, content in (("blank", as_jpeg(np.full((200, 200), 255, np.uint8))), ("unreadable", b"half")):
        (tmp_path / "photo.jpg").write_bytes(content)
        page.find("#chosen-file").send_keys(str(tmp_path / "photo.jpg"))
        page.tap(f'[data-notice="{notice}"] button')
        page.wait(page.find("#choose-photo").is_displayed)


def test_it_goes_on_once_a_refused_camera_is_allowed(page, server):
    page.open(f"{server.url}#live", camera="denied")
    page.wait_for_notice("refused")
    page.allow_camera("granted")
    page.wait(page.find("#view").is_displayed)


def test_a_missing_camera_is_explained(server):
    with chromium(None) as driver:
        page = Page(driver)
        page.open(f"{server.url}#live")
        page.tap('[data-notice="no-camera"] a')
        page.wait(page.find("#choose-photo").is_displayed)


def test_it_waits_for_a_free_place_and_outlasts_a_restart(page, start_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with start_server(tmp_path, "--max-live", "1", port=port) as server, server.client() as client:
        page.open(server.url)
        other = Visit(client)
        page.tap('#home [href="#live"]')
        frame = as_jpeg(np.zeros((64, 64, 3), np.uint8))
        page.wait(lambda: other.frame(frame) and page.find('[data-notice="full"]').is_displayed())
        other.leave()
        page.wait_for_name("House")
    page.wait_for_notice("lost")
    page.wait_for_name("")
    with start_server(tmp_path, port=port):
        page.wait_for_name("House")
        assert not page.find('[data-notice="lost"]').is_displayed()


def test_another_device_is_guided_through_the_warning_and_labels_stay_text(page, class_server):
    page.open(class_server.url)
    page.tap('#home [href="#live"]')
    page.tap("#go-secure")
    page.tap("#details-button")  # these two are Chromium's own
    page.tap("#proceed-link")
    page.wait(lambda: page.script("return document.querySelector('#view')?.hidden === false"))
    assert httpx.URL(page.driver.current_url).scheme == "https"
    page.tap("#capture")
    page.wait_for_name("<b>Ours</b>")
    assert page.script("return document.querySelector('b, i')") is None
    page.tap("#go-home")
    page.tap('#home [href="#world"]')
    page.wait(lambda: page.find("#view").is_displayed() and page.find("#view").get_property("width") == 1280)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_overflows_and_every_target_is_large_and_named(page, server, language):
    say = load_translation(language)
    names = sorted(map(say.name, LABELS), key=len, reverse=True)
    longest_word = max(names, key=lambda name: max(map(len, name.split())))
    page.command("Network.enable", {})
    page.command("Network.setExtraHTTPHeaders", {"headers": {"Accept-Language": language}})
    page.open(server.url)
    page.command("Network.setExtraHTTPHeaders", {"headers": {}})
    assert page.script("return document.documentElement.lang") == language
    for size in SIZES:
        page.resize(size)
        shown = [names[0], longest_word, *names[1:4], say(Phrase.UNSURE)]
        assert page.driver.execute_async_script(FIND_FAULTS, shown) == [], size
