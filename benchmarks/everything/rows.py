"""What is timed. A word in braces is an input that `inputs.py` makes, or `{count}`."""

import re
from dataclasses import dataclass
from functools import partial

SCALES = (1, 10)
# How many of each input the small scale has.
COUNTS = {
    "drawings": 30,
    "photos": 5,
    "views": 8,
    "video": 30,
    "mesh": 20_000,
    "models": 5,
    "plain_photos": 2,
    "world": 3,
}


@dataclass(frozen=True)
class Command:
    """The small input is `count` `unit`. With no count there is nothing to enlarge, and it runs once."""

    line: str
    count: int = 0
    unit: str = ""
    note: str = ""
    compiled: bool = False  # Numba's cache is filled first
    first_use: bool = False  # Numba's cache is empty
    may_fail: bool = False
    module: str = "arsketch"  # that is run with the line's words

    @property
    def name(self) -> str:
        words = re.match(r"(lab |models )?\S+", self.line)
        return f"`{words[0]}`{self.note and ' '}{self.note}"

    @property
    def inputs(self) -> list[str]:
        return [name for name in re.findall(r"{(\w+)}", self.line) if name != "count"] + ["compiled"] * self.compiled


@dataclass(frozen=True)
class Call:
    """The function `function` of `module`, whose arguments name its inputs, times the `entries`."""

    entries: str
    function: str
    inputs: tuple[str, ...]
    count: int
    unit: str
    note: str = ""
    module: str = "benchmarks.everything.calls"

    @property
    def name(self) -> str:
        return ", ".join(f"`{entry}`" for entry in self.entries.split()) + f"{self.note and ' '}{self.note}"


DRAWINGS = COUNTS["drawings"], "drawings"
PHOTOS = COUNTS["photos"], "photos"
FRAMES = COUNTS["video"], "frames"
TRIANGLES = COUNTS["mesh"], "triangles"
MODELS = COUNTS["models"], "models"
PLAIN_PHOTOS = COUNTS["plain_photos"], "photos"
WORLD = COUNTS["world"], "drawings"
PIXELS, THINGS, PAGES = (1_200_000, "pixels"), (1, "thing"), (3, "pages")
_SERVED = "benchmarks.everything.served"
_LAB = "--folds 2 --set words=50 --set samples=10000"
_FULL = "--pipeline full --set samples={count}00"  # the usual million would hide all else

COMMANDS = [
    Command("--help"),
    Command("sheet"),
    Command("board"),
    Command("sheet --language de", note="in German"),
    Command("labels"),
    Command("settings"),
    Command("doctor", may_fail=True),  # as it does with no webcam
    Command("run --headless --source {video} --press 2:space", *FRAMES),
    Command("run --headless --source {video} --auto -o video.mp4 --log log.jsonl", *FRAMES, "hands-free, recorded"),
    Command("run --headless --source {plain_video} --press 2:space", *FRAMES, "on plain paper"),
    Command("run --headless --source {scene_video} --press 2:space", *THINGS, "of a scene"),
    Command("run --headless --source {video} --press 2:space --prefer-drawing", *FRAMES, "inflated"),
    Command(
        "run --headless --source {video} --booth --world {world} --language de", *FRAMES, "as a booth, with a world"
    ),
    Command("run --headless --source {photo} -o video.mp4", note="of a photo, recorded"),
    Command("serve /", note="to its first page", module=_SERVED),
    Command("serve /api/world --world {world}", *WORLD, "to its world's first picture", module=_SERVED),
    Command("demo --headless --frames {count}", 12, "frames"),
    Command("world world --headless --add {photos}", *PHOTOS, "adding"),
    Command("world world --headless --add {document}", *PAGES, "adding a PDF"),
    Command("world {world} --headless --add {photo}", *WORLD, "adding one more"),
    Command("world {world} --list --approve all --remove 00000001", *WORLD, "listing and reviewing"),
    Command("world {world} --headless --frames 60 -o film.mp4", *WORLD, "filmed for two seconds"),
    Command("world world --headless --frames {count} -o film.mp4", *FRAMES, "empty, filmed"),
    Command("world {world} --page page.html", *WORLD, "as a page"),
    Command("calibrate {views}", COUNTS["views"], "photos"),
    Command("recognize {photo}", note="of one photo"),
    Command("recognize {photos}", *PHOTOS, "of the sheet"),
    Command("recognize {drawings}", *DRAWINGS, "of scans"),
    Command("recognize {plain_photos}", *PLAIN_PHOTOS, "of plain paper"),
    Command("recognize {large_photo}", *PIXELS, "of a large photo"),
    Command("recognize {scene} --show seen", *THINGS, "of a scene, shown"),
    Command("recognize {document}", *PAGES, "of a PDF"),
    Command("recognize {photo} --words otter,kettle,glacier", note="with `--words`"),
    Command("recognize {drawings} --recognizer net", *DRAWINGS, "with `net`"),
    Command("recognize {drawings} --recognizer full", *DRAWINGS, "with `full`", compiled=True),
    Command("recognize {photo} --recognizer full", note="with `full`, first use", first_use=True),
    Command("recognize {photo} --recognizer fast", note="with `fast`, first use", first_use=True),
    Command("teach thing {examples}", 3, "drawings"),
    Command("teach otter", note="by its name"),
    Command("train {drawings} -o mine.npz --pipeline fast", *DRAWINGS, "`fast`", compiled=True),
    Command(f"train {{drawings}} -o mine.npz {_FULL}", *DRAWINGS, "`full`", compiled=True),
    Command("train {drawings} -o mine.npz --pipeline fast", note="`fast`, first use", first_use=True),
    Command("evaluate {drawings} --report report", *DRAWINGS),
    Command("index {drawings} -o new.index", *DRAWINGS, "of scans"),
    Command("index {photos} -o new.index", *PHOTOS, "of the sheet"),
    Command("index {drawings} -o {index} --prune", *DRAWINGS, "with nothing new"),
    Command("search {index} {photo} -o results.png", *DRAWINGS),
    Command("map {index} -o map.png", *DRAWINGS),
    Command(f"lab study {{drawings}} --step pooling --sketches {{count}} {_LAB}", *DRAWINGS, compiled=True),
    Command(
        f"lab sweep {{drawings}} C 1,10 --pipeline fast --sketches {{count}} {_LAB}",
        *DRAWINGS,
        compiled=True,
    ),
    Command(f"lab sizes {{drawings}} --pipeline fast {_LAB}", *DRAWINGS, compiled=True),
    Command("models list"),
    Command("models render {models} -o pictures", *MODELS),
    Command("models render {few_models} --animated -o pictures", 1, "model", "animated"),
    Command("models render {photo} --animated -o pictures", note="of a drawing, animated"),
    Command("models export {examples} -o exported", 3, "drawings", "of drawings"),
    Command("models export {models} -o exported", *MODELS),
    Command("models export {mesh} -o exported", *TRIANGLES, "of your own"),
]

_request = partial(Call, module="benchmarks.everything.requests")
REQUESTS = [
    _request("/ /join /static /static/fonts /api/ping", "pages", (), 1, "visit"),
    _request("/api/recognize", "recognize", ("photos",), *PHOTOS),
    _request("/api/recognize", "recognize", ("large_photo",), *PIXELS, "of a large photo"),
    _request("/api/guess", "guess", ("examples",), 3, "drawings"),
    _request("/api/still /api/visitors/{id}", "still", ("plain_photos",), *PLAIN_PHOTOS),
    _request("/api/still", "still", ("large_photo",), *PIXELS, "of a large photo"),
    _request("/api/still", "still", ("scene",), *THINGS, "of a scene"),
    _request("/api/live /api/visitors/{id}/frame /api/visitors/{id}/action", "live", ("video",), *FRAMES),
    _request("/api/visitors/{id}/drawing /api/visitors/{id}/model", "download", ("scene",), *THINGS),
    _request("/api/thumbnail", "thumbnails", (), *MODELS),
    _request("/api/world", "world", ("world",), *WORLD),
]

CALLS = [
    Call("App Settings App.step", "app", ("video",), *FRAMES),
    Call("key_name", "key_name", (), 10_000, "keys"),
    Call("Tracker Tracker.update", "track", ("video",), *FRAMES),
    Call("Tracker.find_page Tracker.update", "track_page", ("plain_video",), *FRAMES, "on plain paper"),
    Call("find_sheet", "find_sheet", ("photos",), *PHOTOS),
    Call("read_camera", "read_camera", (), 10, "files"),
    Call("Camera.project", "project", (), 10_000, "points"),
    Call("read_picture", "read_picture", ("photos",), *PHOTOS),
    Call("read_sheet", "read_sheet", ("photos",), *PHOTOS),
    Call("read_image", "read_image", ("photos",), *PHOTOS),
    Call("inflate save_glb", "inflate", ("photo",), 3, "drawings"),
    Call("load_recognizer", "load_recognizer", (), 1, "call"),
    Call("Recognizer.recognize", "recognize", ("photo",), 5, "drawings"),
    Call("Recognizer.embed", "embed", ("photo",), 2, "drawings"),
    Call("find_objects", "find_objects", ("scene",), *THINGS),
    Call("ModelLibrary ModelLibrary.find", "find_models", ("models",), *MODELS),
    Call("Renderer Placement Renderer.draw", "draw", ("photo",), *FRAMES),
    Call("Animator Animator.pose Renderer.render", "animate", ("photo", "models"), *MODELS),
    Call("update_index", "update_index", ("examples",), 3, "drawings"),
    Call("open_index Index.search Index.thumbnail draw_matches", "search", ("index", "photo"), *DRAWINGS),
    Call("draw_map", "draw_map", ("index",), *DRAWINGS),
    Call("load_dataset", "load_dataset", ("drawings",), *DRAWINGS),
    Call("BagOfWords.fit BagOfWords.predict BagOfWords.save", "bag_of_words", ("drawings",), *DRAWINGS),
    Call("printed_page sheet_pose Webcam.capture", "simulate", (), 5, "frames"),
]
