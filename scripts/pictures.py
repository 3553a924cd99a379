"""Makes the app's pictures in docs/images from the real demo: `python scripts/pictures.py`."""

from contextlib import closing
from pathlib import Path

from PIL import Image

from arsketch.live.app import App
from arsketch.simulation.demo import Film

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SECONDS, STILL_FRAME = 15, 88

with closing(Film()) as film, closing(App(timing="batch")) as app:
    app.finish_loading()
    animation = []
    for number in range(round(SECONDS * film.fps)):
        frame = film.shoot(number / film.fps)
        picture = Image.fromarray(app.step(frame.picture, frame.time, film.presses.get(number, [])).picture[..., ::-1])
        if number == STILL_FRAME:
            picture.save(IMAGES / "app.jpg", quality=88)
        if number % 2 == 0:
            animation.append(picture.resize((768, 432), Image.Resampling.LANCZOS))
    first, *rest = animation
    first.save(IMAGES / "app.webp", save_all=True, append_images=rest, duration=round(2000 / film.fps), quality=55)
