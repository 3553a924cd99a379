"""Shapes that recipes of more than one theme use."""

import numpy as np

from models3d import kit as k

# Pen paths over a grid of two by three dots, numbered from the top left.
DIGITS = ("01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "0154023", "451023")


def sunflower(count):
    """(count, 3) points spread evenly over the unit sphere, from the top down."""
    y, angles = 1 - (2 * np.arange(count) + 1) / count, np.arange(count) * np.pi * (3 - np.sqrt(5))
    return np.column_stack([np.sqrt(1 - y**2) * np.sin(angles), y, np.sqrt(1 - y**2) * np.cos(angles)])


def decal(color, body, outline, layer=1, view="z"):
    """A crisp patch just above a plump, unpainted solid, on the side that `view` names. Higher layers lie on top."""
    raised = body.scale(1 + 0.012 * layer, about=body.bounds.mean(axis=0))
    prism = k.slab(color, outline, 20, 10 * np.eye(3)["xyz".index(view)], 0, view)
    return k.intersect(raised, prism).paint(color)


def inset_eyes(head, near, radius, iris=None, side=None):
    """Flatter than `k.eyes`, so that the far one makes no bump on the outline."""
    eye = k.ball("black", (0.9, 1, 0.3), sides=18) + k.ball("white", (0.27, 0.27, 0.08), (0.2, 0.4, 0.25), sides=10)
    if iris:
        eye = k.ball(iris, (0.95, 1, 0.22), sides=20) + eye.scale(0.7).move(z=0.15)
    return k.stick(head, eye.scale(radius), near, side, 0.05 * radius).mirror()


def smile(face, y, width, drop, color="cocoa", radius=0.06):
    """Seen from the front, its corners are at (±`width`, `y`)."""
    return k.seam(color, face, [(-width, y, 0), (0, y - drop, 0), (width, y, 0)], radius, "z")


def nose_and_lips(face, y, size, color="black"):
    """A button nose at height `y`, over a mouth like an anchor."""
    nose = k.stick(face, k.ball(color, (size, 0.7 * size, 0.6 * size)), (0, y, 0), "z")
    lip = [(0, y - 1.4 * size, 0), (0.7 * size, y - 1.8 * size, 0), (1.4 * size, y - 1.35 * size, 0)]
    groove = k.seam("cocoa", face, [(0, y, 0), lip[0]], 0.045, "z")
    return nose + groove + k.seam("cocoa", face, lip, 0.045, "z").mirror()


def whiskers(color, at, length):
    return k.rod(color, (0.4, 0, 0), (length, 0, -0.2), 0.03).turn(z=-14).ring(3, "z", 28).move(*at).mirror()


def equine(coat, muzzle, hoof, triangles=2800):
    """The bare body that horse and zebra share, and their eyes and ears."""
    body = k.blend(
        k.quadruped(coat, length=3.8, height=4.5, girth=1.35, leg=0.33, hoof=hoof),
        k.tube(coat, [(0, 4.8, 1.8), (0, 6.4, 2.6), (0, 7.7, 3.1)], [1.15, 0.85, 0.7]).scale(x=0.85),
        k.capsule(coat, (0, 7.8, 3.4), (0, 6.95, 4.7), 0.85, 0.52),
        k.ball(muzzle, 0.6, (0, 6.8, 4.9)),
        soft=0.4,
        triangles=triangles,
    )
    ears = k.ear(coat, muzzle, 1.05, 0.6).turn(y=30, z=-14).move(0.45, 8.4, 3.05).mirror()
    nostrils = k.stick(body, k.ball("black", (0.08, 0.12, 0.04)), (0.3, 7, 5.4)).mirror()
    return body, k.eyes(body, (0.8, 8, 3.85), 0.21, "white") + ears + nostrils


def pincer(color, size):
    """An open claw that grows up from the origin, with its thumb towards -x."""
    palm = k.ball(color, (0.8, 0.9, 0.55), (0, 0.7, 0))
    finger = k.tube(color, [(0.25, 1, 0), (0.45, 1.9, 0), (-0.05, 2.7, 0)], [0.55, 0.42, 0.1])
    thumb = k.tube(color, [(-0.35, 0.9, 0), (-0.85, 1.5, 0), (-0.7, 2.25, 0)], [0.38, 0.28, 0.08])
    return k.blend(palm, finger, thumb, soft=0.15, triangles=500, cells=32).scale(size)


def stalked_eyes(color, root, top, radius):
    eyeball = k.ball("white", radius, top) + k.eye(0.6 * radius).move(*top).move(z=0.85 * radius)
    return (k.rod(color, root, top, 0.4 * radius) + eyeball).mirror()


def jointed_leg(color, root, knee, foot, radius):
    return k.tube(color, [root, knee, foot], [radius, radius, 0.5 * radius], rounding=0.45, sides=8).limb("leg")


def trainer(color):
    """A shoe with its ankle over the origin and its sole on y = 0."""
    upper = k.hull(color, k.ball(color, 0.5, (0, 0.5, -0.05)), k.ball(color, (0.5, 0.34, 0.55), (0, 0.36, 0.85)))
    return upper + k.slab("white", k.rectangle((1.08, 2.05), (0, 0.42), 0.5), 0.26, (0, 0.13, 0), view="y")


def panel(color, points, width, corner=0.3, edge=0.25):
    """A side view of (z, y) points, made `width` wide."""
    return k.slab(color, k.polygon(points, corner), width, rounding=edge, view="x")


def side_windows(points, width, pillars=()):
    """Glass on both sides of a body that is `width` wide, parted at each z of `pillars`."""
    outline = k.polygon(points)
    for z in pillars:
        outline -= k.rectangle((0.24, 30), (z, 0))
    return k.slab("glass", k.soften(outline, 0.11), width + 0.06, rounding=0, view="x")


def plate(color, body, size, x, y, side="z"):
    """A thin rounded rectangle on the front or the back: windscreens, grilles."""
    return k.stick(body, k.slab(color, k.rectangle(size, rounding=0.2 * min(size)), 0.1, rounding=0), (x, y, 0), side)


def headlamp(radius):
    return k.rod("silver", (0, 0, -0.1), (0, 0, 0.08), radius) + k.ball("lemon", np.multiply((0.8, 0.8, 0.5), radius))


def mudguard(color, radius, width, start=0, stop=180):
    return k.slab(color, k.stroke(k.arc(radius, start, stop), 0.24, False), width, view="x")


def archway(width, height):
    """A round-headed outline that stands on the origin."""
    return k.rectangle((width, height - width / 2), (0, height / 2 - width / 4)) | k.oval(
        width / 2, (0, height - width / 2)
    )


def printed(z, *layers):
    """(colour, outline) layers, each on top of the last, on a face that looks along +z."""
    return k.group(
        k.slab(color, outline, 0.06, (0, 0, z + 0.025 * index), rounding=0)
        for index, (color, outline) in enumerate(layers)
    )


def digits(color, text, height, at):
    """A number in seven-segment figures, centred on `at` and facing +z."""
    figures = []
    for place, figure in enumerate(text):
        dots = [
            (int(dot) % 2 - 0.5 + 1.6 * (place - (len(text) - 1) / 2), 1 - int(dot) // 2) for dot in DIGITS[int(figure)]
        ]
        line = k.stroke(np.multiply(dots, height / 2), 0.16 * height, smooth=False)
        figures.append(k.slab(color, line.simplify(0.025 * height), 0.06, at, rounding=0))
    return k.group(figures)


def propped(shape, slant=-42):
    """A long, flat thing made upright, set across the picture and leaning back to catch the light."""
    return shape.turn(z=slant).turn(x=-15, y=10)


def flame(height):
    """A drop of fire that stands on the origin, yellow at the heart."""
    drop = np.array([(0, 0), (0.2, 0.13), (0.24, 0.34), (0.12, 0.7), (0, 1)])
    fire = k.lathe("orange", drop * height, sides=20).scale(z=0.7)
    heart = k.polygon(drop * 0.62 * height + (0, 0.07 * height), smooth=True, mirror=True)
    return fire.paint("yellow", k.stencil(heart))
