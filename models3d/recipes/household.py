"""Clocks, lamps and other things about the house."""

from models3d import kit as k


@k.recipe("hourglass", "rock", main="wood")
def hourglass():
    half = [(0.28, 0), (0.7, 0.8), (1.75, 2), (2.05, 3.2), (1.7, 4.3)]
    glass = k.lathe("ice", [(r, -y) for r, y in half[:0:-1]] + half)
    glass = glass.paint("amber", k.between(-0.35, 2.3) | k.below(-2.7))
    end = k.lathe("wood", [(3, 4.3), (3, 4.8), (2.6, 4.8), (2.6, 5.05)], rounding=0.15)
    turned = [(0.28, 0), (0.15, 0.5), (0.2, 2), (0.27, 3.2), (0.16, 3.7), (0.3, 4.3)]
    post = k.lathe("brown", [(r, -y) for r, y in turned[:0:-1]] + turned, (0, 0, 2.55))
    return glass + end.mirror("y") + post.turn(y=-32).ring(3)
