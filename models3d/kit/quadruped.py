"""The body plan that four-legged animals share."""

from models3d.kit.shape import Shape, group
from models3d.kit.solids import ball, lathe
from models3d.kit.sweeps import capsule, tube


def quadruped(
    color: str, length: float, height: float, girth: float, leg: float, hoof: str | None = None, paw: str | None = None
) -> Shape:  # fmt: skip
    """A trunk on four legs that walk, ready to `blend` with a neck and a head.

    The spine is at y = `height`, from the hips at z = -`length` / 2 to the shoulders at +`length` / 2.
    `girth` and `leg` are the radii of trunk and shin. `hoof` or `paw` is the colour of the feet.
    """
    z, x, knee = length / 2, max(0.58 * girth, 1.7 * leg), 0.55 * (height - 0.6 * girth)
    trunk = capsule(color, (0, height, -z + 0.1 * girth), (0, height, z - 0.1 * girth), 0.97 * girth, girth)
    shoulder, hip = (0.8 * x, height - 0.2 * girth, z), (0.8 * x, height - 0.1 * girth, -z)
    front, back = z + 0.1 * girth, -z - 0.25 * girth
    foreleg = tube(color, [shoulder, (x, knee, front), (x, leg, front)], [0.25 * girth + leg, 1.05 * leg, leg])
    hind = [hip, (x, (knee + height) / 2, -z + 0.1 * girth), (x, knee, back), (x, leg, back)]
    hind_leg = tube(color, hind, [0.42 * girth + leg, 0.25 * girth + leg, 1.05 * leg, leg])
    if hoof:
        foot = lathe(hoof, [(1.35 * leg, -0.1), (1.1 * leg, 1.3 * leg)], (0, 0, 0.1 * leg), rounding=0)
    else:
        foot = ball(paw or color, (1.15 * leg, 0.75 * leg, 1.45 * leg), (0, 0.6 * leg, 0.45 * leg))
    legs = [
        (limb + foot.move(x, 0, at)).limb("leg", top, (x, max(knee, 2.4 * leg), at), (x, 1.1 * leg, at))
        for limb, top, at in ((foreleg, shoulder, front), (hind_leg, hip, back))
    ]
    return trunk + group(legs).mirror()
