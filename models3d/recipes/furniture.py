"""Seats, beds, tables and storage."""

import numpy as np

from models3d import kit as k


def turned_leg(color, height, radius):
    """A leg with a bead and a swelling, standing on the origin."""
    profile = [(0.5, 0), (0.7, 0.3), (1, 0.66), (0.62, 0.78), (1, 0.86), (0.75, 0.94), (0.8, 1)]
    return k.lathe(color, np.multiply(profile, (radius, height)), sides=12)


def upholstered(color, seats, seat_width, height):
    """A padded seat with rolled arms and a buttoned back, for one person or several."""
    width, first = seats * seat_width, -(seats - 1) * seat_width / 2
    frame = k.box(color, (width + 1, 1.3, 4.6), (0, 1.45, 0), 0.3)
    frame += k.box(color, (width + 1.2, height - 1.2, 1.1), (0, height / 2 + 0.2, -2), 0.5)
    scroll = k.soften(k.rectangle((1, 3), (0, 2.3)) | k.oval(0.78, (0.2, 3.6)), 0.25)
    arm = k.slab(color, scroll, 4.8, rounding=0.28) + k.ball(color, (0.4, 0.4, 0.14), (0.2, 3.6, 2.4), 12)
    cushion = k.box(color, (seat_width, 1, 4.1), (0, 2.55, 0.5), 0.42)
    back = k.box(color, (seat_width, height - 2.7, 1.2), rounding=0.55)
    button = k.ball("cream", (0.13, 0.13, 0.08), (0.2 * seat_width, 0, 0.6), 8).mirror()
    back += button.move(y=0.16 * (height - 2.7)).mirror("y")
    cushion += back.turn(x=-8).move(0, height / 2 + 1.45, -1.2)
    feet = k.rod("brown", (width / 2 + 0.4, 0, 1.9), (width / 2 + 0.3, 0.9, 1.8), 0.2, 0.36).mirror("xz")
    return frame + arm.move(width / 2 + 0.45).mirror() + cushion.move(first).row(seats, x=seat_width) + feet


@k.recipe("armchair", main="red")
def armchair():
    wing = k.slab("red", k.polygon([(-2.4, 3.5), (-0.5, 3.5), (0.4, 7), (-2.4, 7.9)], 0.6), 0.75, (2.2, 0, 0), 0.3, "x")
    return upholstered("red", 1, 3.9, 7.9) + wing.mirror()


@k.recipe("couch", main="teal")
def couch():
    pillow = k.puff("amber", k.rectangle((2.1, 2.1), rounding=0.2), 1).turn(x=-20, y=-35).move(3.9, 4, 0.3)
    return upholstered("teal", 3, 3.3, 5.8) + pillow.mirror()


@k.recipe("chair", main="wood", react="jump")
def chair():
    seat = k.box("wood", (4.7, 0.45, 4.6), (0, 4.3, 0.1), 0.2) + k.box("chestnut", (3.9, 0.6, 3.9), (0, 3.8, 0))
    pad = k.box("red", (4, 0.6, 3.8), (0, 4.65, 0.3), 0.29)
    post = k.tube("wood", [(1.9, 0.2, -2.3), (1.9, 4.3, -1.9), (1.9, 9.7, -2.6)], [0.22, 0.3, 0.24])
    side = post + turned_leg("wood", 4.1, 0.36).move(1.9, 0, 1.85) + k.ball("wood", 0.34, (1.9, 10, -2.65))
    side += k.rod("chestnut", (1.9, 1.6, -2.1), (1.9, 1.6, 1.85), 0.14)
    crest = k.polygon([(0, 8.5), (1.9, 8.4), (1.9, 9.3), (1, 9.65), (0, 9.8)], 0.1, mirror=True)
    back = k.slab("wood", crest, 0.32, (0, 0, -2.45), 0.1) + k.box("wood", (3.8, 0.45, 0.3), (0, 5.6, -2))
    back += k.tube("chestnut", [(-1.14, 5.6, -2), (-1.14, 8.7, -2.42)], 0.15).row(4, x=0.76)
    return seat + pad + side.mirror() + back + k.rod("chestnut", (-1.9, 1.6, 0), (1.9, 1.6, 0), 0.14)


@k.recipe("bench", main="wood")
def bench():
    slats = k.box("wood", (11, 0.28, 0.72), (0, 2.75, -1), 0.12).row(4, z=0.86)
    slats += k.box("wood", (11, 0.75, 0.26), (0, 3.7, -1.5), 0.12).row(3, y=0.95).turn(x=-12, about=(0, 3, -1.5))
    arm = [(-1.9, 4.3), (-0.5, 4.2), (1, 4.3), (1.9, 3.8), (1.5, 2.6), (1.75, 1.4), (1.6, 0.5), (2, 0.2)]
    spine = [(-2.4, 6), (-1.85, 3.6), (-1.45, 2.2), (-1.6, 0.8), (-2.2, 0.2)]
    iron = k.group(k.tube("forest", [(4.9, y, z) for z, y in line], 0.22) for line in (arm, spine))
    iron += k.box("forest", (0.36, 0.3, 3), (4.9, 2.45, 0)) + k.torus("forest", 0.6, 0.1, (4.9, 3.5, 0.2), "x")
    iron += k.tube("forest", [(4.9, 0.9, -1.55), (4.9, 1.7, 0), (4.9, 0.9, 1.65)], 0.13)
    return slats + iron.mirror() + k.rod("forest", (-4.9, 1.7, 0), (4.9, 1.7, 0), 0.12)


@k.recipe("table", main="wood")
def table():
    planks = k.box("wood", (10.4, 0.5, 1.56), (0, 5.5, -2.34), 0.1).row(4, z=1.56)
    apron = k.box("chestnut", (8.6, 0.9, 4.6), (0, 4.85, 0))
    leg = turned_leg("wood", 4.3, 0.52) + k.box("wood", (0.9, 1.1, 0.9), (0, 4.75, 0))
    runner = k.slab(
        "white",
        k.stroke([(-3.17, 4.5), (-3.17, 5.79), (3.17, 5.79), (3.17, 4.5)], 0.08, False),
        2.8,
        view="x",
        rounding=0,
    )
    runner = runner.paint("red", k.between(0.9, 1.15, "x") | k.between(-1.15, -0.9, "x"))
    return planks + apron + leg.move(4.2, 0, 2.2).mirror("xz") + runner


@k.recipe("bed", main="blue", turn=-40)
def bed():
    def end(height):
        board = k.polygon(
            [(0, 0.9), (3, 0.9), (3, height - 0.5), (1.6, height + 0.2), (0, height + 0.45)], 0.3, mirror=True
        )
        post = k.rod("chestnut", (3.1, 0, 0), (3.1, height, 0), 0.33, rounding=0.1)
        post += k.ball("chestnut", 0.43, (3.1, height + 0.3, 0), 14)
        return k.slab("wood", board, 0.35, rounding=0.1) + post.mirror()

    frame = end(5.3).move(z=-4.7) + end(2.7).move(z=4.7) + k.box("wood", (6.3, 0.8, 9.4), (0, 1.3, 0))
    mattress = k.box("white", (6, 1.4, 9), (0, 2.3, 0), 0.45)
    quilt = k.box("blue", (6.6, 1.8, 6), (0, 2.4, 1.5), 0.6) + k.box("ice", (6.8, 1.95, 1.3), (0, 2.47, -1.3), 0.6)
    star = k.slab("lemon", k.star(5, 0.45, 0.22), 0.06, rounding=0, view="y")
    stars = star.move(-2, 3.3, 0.4).row(3, x=2).row(2, z=2.6) + star.move(-1, 3.3, 1.7).mirror()
    pillows = k.puff("white", k.rectangle((2.8, 2.1), rounding=0.3), 1.2).turn(x=-50).move(1.45, 3.75, -3.5).mirror()
    return frame + mattress + quilt + stars + pillows


@k.recipe("bookshelf", main="wood")
def bookshelf():
    case = k.box("wood", (0.4, 10, 2.4), (3.6, 5, 0)).mirror() + k.box("brown", (7, 9.6, 0.2), (0, 5, -1.05), 0)
    case += k.box("wood", (7, 0.36, 2.3), (0, 0.6, 0)).row(3, y=3.1) + k.box("wood", (8.1, 0.45, 2.8), (0, 10, 0), 0.16)
    colors = ["red", "amber", "teal", "ivory", "blue", "coral", "green", "purple", "yellow", "navy", "rose"]

    def book(index):
        width, height = 0.56 + 0.08 * (index * 2 % 3), 1.9 + 0.15 * (index * 3 % 5)
        cover = k.box(colors[index % 11], (width, height, 1.7), (0, height / 2, 0.15))
        cover += k.box("white", (width - 0.2, 0.04, 1.4), (0, height, 0.1), 0)
        return cover + k.box("cream", (width - 0.16, 0.12, 0.04), (0, 0.35, 1), 0).row(2, y=height - 0.75)

    for shelf, (count, side) in enumerate([(10, 1), (7, -1), (7, 1)]):
        books = k.group(book(13 * shelf + i).move(0.67 * i - 3.03) for i in range(count))
        if count < 10:
            books += book(shelf + 3).turn(z=22).move(0.67 * count - 2.2, 0.1)
        case += books.scale(x=side).move(y=0.78 + 3.1 * shelf)
    return case


@k.recipe("cabinet", main="wood")
def cabinet():
    body = k.box("chestnut", (7, 7.6, 3.8), (0, 4.6, 0)) + k.box("wood", (7.7, 0.45, 4.5), (0, 8.55, 0), 0.2)
    body += k.box("wood", (7.4, 0.45, 4.2), (0, 0.95, 0), 0.16) + k.ball(
        "brown", (0.5, 0.45, 0.5), (3, 0.45, 1.4)
    ).mirror("xz")
    panel = k.rectangle((2, 3.9), (1.66, 3.95), 0.15)
    door = k.slab("wood", k.rectangle((3.15, 5.2), (1.66, 3.95)) - panel, 0.4, (0, 0, 1.95))
    door += k.slab("tan", panel.buffer(-0.12), 0.3, (0, 0, 1.92), 0.09)
    door += k.tube("gold", [(0.38, 3.7, 2.1), (0.38, 3.7, 2.5), (0.38, 5, 2.5), (0.38, 5, 2.1)], 0.1, 0.2)
    door += k.box("brass", (0.14, 0.6, 0.3), (3.27, 2.3, 2.05), 0.05).row(2, y=3.3)
    drawer = k.box("wood", (3.15, 1.35, 0.4), (1.66, 7.45, 1.95)) + k.ball("gold", 0.25, (1.66, 7.45, 2.35))
    flank = k.slab(
        "wood", k.rectangle((3.8, 7.4), (0, 4.7)) - k.rectangle((2.6, 5.8), (0, 4.7)), 0.2, (3.5, 0, 0), view="x"
    )
    return body + (door + drawer + flank).mirror()
