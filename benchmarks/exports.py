"""Do GLB files pass the Khronos validator, and move in three.js?

    npm install --prefix TOOLS gltf-validator three
    arsketch models export --all -o DIR
    python -m benchmarks.exports TOOLS DIR

It needs Node.js, Chromium and chromedriver. `--play N` limits how many files the browser plays.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from selenium import webdriver

VALIDATE = """
const validator = require("gltf-validator"), fs = require("fs");
const reports = process.argv.slice(1).map(path => validator.validateBytes(new Uint8Array(fs.readFileSync(path))));
Promise.all(reports).then(all => console.log(JSON.stringify(all.map(report => report.issues.messages))));
"""
PAGE = """<script type="importmap">{"imports": {"three": "./three/build/three.module.js"}}</script>"""
# For each clip, the largest share of pixels that differ from its first frame.
PLAY = """
const [url, done] = arguments;
(async () => {
  const THREE = await import("three"), {GLTFLoader} = await import("./three/examples/jsm/loaders/GLTFLoader.js");
  const renderer = window.renderer ??= new THREE.WebGLRenderer(), gl = renderer.getContext();
  renderer.setSize(128, 128);
  const {scene, animations} = await new GLTFLoader().loadAsync(url);
  const camera = new THREE.PerspectiveCamera(40, 1, 0.01, 1);
  camera.position.set(0.12, 0.1, 0.16);
  camera.lookAt(0, 0.05, 0);
  scene.add(new THREE.HemisphereLight(0xffffff, 0x333333, 3));
  const changes = {};
  for (const clip of animations) {
    const mixer = new THREE.AnimationMixer(scene);
    mixer.clipAction(clip).play();
    const frames = [0, 0.13, 0.3, 0.62].map(share => {
      mixer.setTime(share * clip.duration);
      renderer.render(scene, camera);
      const pixels = new Uint32Array(128 * 128);
      gl.readPixels(0, 0, 128, 128, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
      return pixels;
    });
    changes[clip.name] = Math.max(...frames.map(frame => frame.filter((v, i) => v != frames[0][i]).length / 128 ** 2));
    mixer.stopAllAction();
  }
  return changes;
})().then(done, error => done(String(error)));
"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def validate(tools: Path, files: list[Path]) -> int:
    """The number of files with neither errors nor warnings."""
    output = subprocess.check_output(["node", "-e", VALIDATE, *map(str, files)], cwd=tools)
    faults = [{issue["code"] for issue in issues if issue["severity"] <= 1} for issues in json.loads(output)]
    for file, codes in zip(files, faults, strict=True):
        if codes:
            print(f"{file.name}: {', '.join(sorted(codes))}")
    return faults.count(set())


def play(tools: Path, files: list[Path]) -> int:
    """The number of files in which every clip changes the picture."""
    options = webdriver.ChromeOptions()
    for argument in ("--headless=new", "--no-sandbox", "--enable-unsafe-swiftshader"):
        options.add_argument(argument)
    moving = 0
    with tempfile.TemporaryDirectory() as site:
        Path(site, "three").symlink_to(tools / "node_modules" / "three")
        Path(site, "index.html").write_text(PAGE)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
        Thread(target=server.serve_forever, daemon=True).start()
        with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            for number, file in enumerate(files):
                shutil.copy(file, Path(site, f"{number}.glb"))
                changes = browser.execute_async_script(PLAY, f"{number}.glb")
                if isinstance(changes, dict) and changes and min(changes.values()) > 0:
                    moving += 1
                else:
                    print(f"{file.name}: {changes}")
        server.shutdown()
    return moving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tools", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--play", type=int, default=1000, metavar="N")
    options = parser.parse_args()
    tools, files = options.tools.resolve(), sorted(options.folder.resolve().glob("*.glb"))
    print(f"Valid, with no warning: {validate(tools, files)} of {len(files)}")
    if played := files[: options.play]:
        print(f"Every clip moves in three.js: {play(tools, played)} of {len(played)}")


if __name__ == "__main__":
    main()
