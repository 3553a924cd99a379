"""The server as a page or a program uses it."""

import io
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import httpx
import numpy as np
import pytest
import skimage.data
from PIL import ExifTags, Image
from typer.testing import CliRunner

from arsketch.cli import app
from arsketch.frontends.web.limits import MAX_PAGES, MAX_PICTURE_BYTES
from arsketch.frontends.world.store import WorldFolder
from arsketch.labels.phrases import Phrase
from arsketch.models import load_model
from benchmarks.web_clients import Visit, as_jpeg, state_of
from tests.figures import FIGURES, clean, svg
from tests.samples import png_stating


@pytest.fixture
def client(server):
    with server.client() as opened:
        yield opened


def png(picture):
    return cv2.imencode(".png", picture)[1].tobytes()


def decoded(content):
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)


def pdf_of(pages):
    first, *rest = map(Image.fromarray, pages)
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=rest)
    return file.getvalue()


def until(is_wanted, next_state):
    deadline = time.monotonic() + 60
    while not is_wanted(state := next_state()):
        assert time.monotonic() < deadline, state
        time.sleep(0.05)
    return state


def patch_box(visit, state):
    (left, top), (height, width) = state["corner"], decoded(visit.patch).shape[:2]
    return np.array([left, top, left + width, top + height])


def test_recognize_gives_the_command_s_own_json(client, sheet_frame, tmp_path):
    (path := tmp_path / "photo.jpg").write_bytes(as_jpeg(sheet_frame))
    printed = CliRunner().invoke(app, ["recognize", "--json", "--recognizer", "net", "--top", "2", str(path)]).stdout
    answer = client.post("/api/recognize", params={"top": 2}, content=path.read_bytes()).json()
    assert answer == json.loads(printed) | {"path": "upload"}
    assert answer["sheet"] and answer["guesses"][0]["label"] == "house"


def test_a_box_is_in_the_pixels_of_a_very_large_photo_as_a_viewer_shows_it(client):
    photo = np.full((3000, 4400), 255, np.uint8)
    cv2.circle(photo, (3000, 1200), 790, 0, 20)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(photo)).save(file := io.BytesIO(), "JPEG", exif=exif)
    (thing,) = client.post("/api/recognize", content=file.getvalue()).json()["objects"]
    assert thing["box"] == pytest.approx([2200, 400, 3800, 2000], abs=25)


def test_a_form_is_told_to_send_the_file_itself(client):
    response = client.post("/api/recognize", files={"file": png(clean("house"))})
    assert response.status_code == 415 and "--data-binary" in response.json()["error"]


def test_recognize_reads_an_svg_a_blank_page_and_each_page_of_a_pdf(client):
    for encoding in ("utf-8", "utf-16"):
        answer = client.post("/api/recognize", content=svg(FIGURES["house"]).encode(encoding)).json()
        assert answer["guesses"][0]["label"] == "house"
    assert client.post("/api/recognize", content=png(np.full((99, 99), 255, np.uint8))).json()["status"] == "blank"
    lines = client.post("/api/recognize", content=pdf_of([clean("house"), clean("ladder")])).text.splitlines()
    assert [(one["page"], one["guesses"][0]["label"]) for one in map(json.loads, lines)] == [
        (1, "house"),
        (2, "ladder"),
    ]


@pytest.mark.parametrize("path", ["/api/recognize", "/api/still", "/api/guess"])
@pytest.mark.parametrize(
    "body",
    [b"", b"words", b"<html>", as_jpeg(clean("house"))[:300], png_stating(60_000)],
    ids=["empty", "text", "html", "cut short", "huge"],
)
def test_what_is_no_picture_is_refused_with_its_cause(client, path, body):
    response = client.post(path, content=body)
    assert response.status_code == 400 and response.json()["error"].count(".") >= 2


def test_too_many_pages_or_bytes_are_refused(client):
    pages = pdf_of([np.full((20, 20), 255, np.uint8)] * (MAX_PAGES + 1))
    assert client.post("/api/recognize", content=pages).status_code == 413
    assert client.post("/api/guess", content=iter([bytes(10**6)] * 3)).status_code == 413  # with no length announced
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=30) as upload:
        upload.sendall(
            b"POST /api/recognize HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (MAX_PICTURE_BYTES + 1)
        )
        assert upload.recv(12) == b"HTTP/1.1 413"  # before any of it is sent


def test_stalled_uploads_hold_nobody_up(client):
    stalled = [socket.create_connection((client.base_url.host, client.base_url.port)) for _ in range(8)]
    for upload in stalled:
        upload.sendall(b"POST /api/still HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\nhalf")
    names = ["house", "ladder", "envelope"] * 2
    with ThreadPoolExecutor(len(names)) as pool:
        answers = pool.map(lambda name: client.post("/api/recognize", content=png(clean(name)), timeout=40), names)
        assert [answer.json()["guesses"][0]["label"] for answer in answers] == names
    for upload in stalled:
        upload.close()


@pytest.mark.parametrize(("side", "left", "top"), [(600, 850, 100), (240, 200, 900)], ids=["large", "small"])
def test_a_model_stands_where_its_drawing_is(client, side, left, top):
    picture = np.full((1200, 1600, 3), 255, np.uint8)
    picture[top : top + side, left : left + side] = cv2.resize(clean("house"), (side, side), None, 0, 0, cv2.INTER_AREA)
    visit = Visit(client, png(picture))
    visit.frame()
    state = visit.frame(step_s=2)
    box = patch_box(visit, state) * 1600 / decoded(visit.backdrop).shape[1]
    assert state["card"]["name"] == "House"
    assert np.abs((box[:2] + box[2:]) / 2 - (left + side / 2, top + side / 2)).max() < 0.25 * side
    assert 0.5 * side < box[2] - box[0] < 1.6 * side


def test_a_sideways_photo_is_turned_upright(client):
    picture = np.full((500, 900, 3), 255, np.uint8)
    picture[50:450, :400] = cv2.resize(clean("house"), (400, 400), interpolation=cv2.INTER_AREA)
    visit = Visit(client, png(np.rot90(picture)))
    visit.frame()
    backdrop, box = decoded(visit.backdrop), patch_box(visit, visit.frame(step_s=2))
    assert np.abs(cv2.resize(backdrop, (90, 50), None, 0, 0, cv2.INTER_AREA)[:, 45:] - 255.0).max() < 9
    assert backdrop.shape[1] > backdrop.shape[0] and box[2] < 0.6 * backdrop.shape[1]
    kept = client.post("/api/still", params={"upright": "true"}, content=png(np.rot90(picture)))
    assert decoded(kept.content).shape[:2] == backdrop.shape[1::-1]


def test_another_guess_and_the_drawing_itself_can_be_chosen_and_taken_home(client, tmp_path):
    visit = Visit(client, png(clean("house")))
    second = visit.frame()["card"]["guesses"][1]
    visit.act("guess", index=1)
    assert until(lambda state: state["card"]["choice"] == 1, visit.frame)["card"]["name"] == second["name"]
    assert decoded(client.get("/api/thumbnail", params={"label": second["label"]}).content).std() > 5
    visit.act("own")
    assert until(lambda state: state["card"]["choice"] is None, visit.frame)["card"]["name"] == "Your drawing"
    response = client.get(f"{visit.path}/model")
    (path := tmp_path / state_of(response)["name"]).write_bytes(response.content)
    assert path.name == "arsketch-drawing.glb" and "idle" in load_model(path).rig.clips


def test_a_tap_selects_one_of_several_things(client):
    visit = Visit(client, png(np.hstack([clean("house"), clean("ladder")])))
    visit.frame()
    for x, name in ((0.25, "House"), (0.75, "Ladder")):
        visit.act("tap", x=x, y=0.5)
        state = visit.frame(step_s=1)
        assert state["card"]["name"] == name
    other = next(tag for tag in state["tags"] if not tag["selected"])
    visit.act("select", id=other["id"])
    assert other["at"][0] < 0.5 and visit.frame()["card"]["name"] == "House"


def test_live_visitors_are_hands_free_apart_and_limited(client, sheet_frame):
    first, second, frame = Visit(client), Visit(client), as_jpeg(sheet_frame)
    refused = client.post("/api/live")
    assert refused.status_code == 503 and "Retry-After" in refused.headers

    def both():
        other = second.frame(as_jpeg(np.full((120, 160, 3), 90, np.uint8)))
        assert (other["card"], other["message"], second.patch) == (None, Phrase.SHOW_ANY, b"")
        return first.frame(frame, step_s=0.2)

    assert until(lambda state: state["card"], both)["card"]["name"] == "House"
    left, top, right, bottom = patch_box(first, first.frame(frame, step_s=0.7))
    assert left < 320 < right < left + 400 and top < 240 < bottom
    assert client.get(f"{second.path}/model").status_code == 409
    overtaken = client.post(f"{first.path}/frame", params={"time": first.time - 0.1}, content=frame)
    assert overtaken.status_code == 204
    second.leave()
    assert client.get(f"{second.path}/model").status_code == 404
    Visit(client).leave()
    first.leave()


def test_bad_frames_and_actions_change_nothing(client):
    visit = Visit(client)
    small = as_jpeg(np.zeros((64, 64, 3), np.uint8))
    for when, frame in (("nan", small), ("", small), (1, b"\xff\xd8"), (1, as_jpeg(np.zeros((64, 4000), np.uint8)))):
        assert client.post(f"{visit.path}/frame", params={"time": when}, content=frame).status_code == 400
    for action in ("", "[]", '{"action": "teach"}', '{"action": "guess"}', '{"action": "tap", "x": NaN, "y": 0}'):
        assert client.post(f"{visit.path}/action", content=action).status_code == 400
    for action, fields in (("own", {}), ("guess", {"index": -9}), ("select", {"id": 5}), ("tap", {"x": 1, "y": 0})):
        visit.act(action, **fields)
    assert visit.frame(small)["card"] is None
    assert client.get("/api/thumbnail", params={"label": "../labels"}).status_code == 204
    visit.leave()


def test_each_visitor_has_the_browser_s_language(server):
    for header, language, name in (("fr-CA,en;q=0.5", "fr", "Maison"), ("xx", "en", "House")):
        with server.client(headers={"Accept-Language": header}) as client:
            assert f'<html lang="{language}">' in client.get("/").text
            assert Visit(client, png(clean("house"))).frame()["card"]["name"] == name


def test_on_a_network_every_request_needs_the_token_over_http_and_https(class_server):
    url = httpx.URL(class_server.url)
    token = url.params["token"]
    with class_server.client() as client:
        page = client.get("/").text
    assert '<html lang="de">' in page and "&lt;i&gt;Go" in page
    secure = url.copy_with(scheme="https", port=int(page.split('data-secure-port="')[1].split('"')[0]))
    with httpx.Client(verify=False, trust_env=False, headers={"Accept": "text/html"}) as stranger:
        for site in (url, secure):
            for path in ("/", "/join", "/api/ping", "/api/world", "/static/main.js", "/static/x/main.js", "/?token=x"):
                response = stranger.get(site.join(path))
                assert response.status_code == 403 and token not in response.text
            assert stranger.post(site.join("/api/recognize"), content=b"x").status_code == 403
            assert stranger.get(site.join(f"/static/{token}/main.js")).status_code == 200
            assert stranger.get(site).status_code == 200


def test_a_drawing_joins_the_world_once_and_a_running_guess_or_a_portrait_does_not(class_server, class_folder):
    world = WorldFolder(class_folder / "world")

    def count(label):
        return [entry.label for entry in world.entries()].count(label)

    with class_server.client() as client:
        assert client.post("/api/guess", content=as_jpeg(clean("house")[:, ::-1], 95)).json()["label"] == "house"
        before = len(world.entries())
        assert Visit(client, png(skimage.data.astronaut()[..., ::-1])).frame()["card"]
        for name in ("ladder", "ladder", "envelope"):
            Visit(client, png(clean(name))).frame()
    until(bool, lambda: count("envelope"))
    assert [entry.label for entry in world.entries()[before:]] == ["ladder", "envelope"]


def test_the_world_is_shown_and_welcomes_a_newcomer(class_server, client):
    assert client.get("/api/world").status_code == 404
    with class_server.client() as visitor:
        assert decoded(visitor.get("/api/world").content).std() > 20
        Visit(visitor, png(clean("house"))).frame()
        until(lambda state: "<b>Ours</b>" in (state["message"] or ""), lambda: state_of(visitor.get("/api/world")))
