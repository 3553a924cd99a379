"""A drawing as a soft toy: its outline inflated, with the drawing printed on both sides.

As in Monster Mash (Dvorožňák and others, 2020), the height is the square root of the solution to Poisson's
equation inside the outline, which makes a disc a ball and a line a rod. Lengths are pixels, as in `silhouette`.
"""

from typing import TYPE_CHECKING

import cv2
import numpy as np
from scipy import sparse
from scipy.ndimage import gaussian_filter1d
from scipy.sparse.linalg import spsolve
from scipy.spatial import Delaunay

from arsketch.geometry import unit_rows
from arsketch.io.arguments import checked
from arsketch.models.model import Model, Part, standing, sum_by
from arsketch.models.silhouette import LINE_RADIUS, SIDE, dilated, distance_inside, enclosed, without_small_pieces

if TYPE_CHECKING:
    from arsketch.drawing import Drawing

PADDING = 80  # more than the largest of `silhouette`'s GAP_RADII
MARGIN = 6.5  # how far the solid reaches past the ink, which is also the radius of a stick limb
HEIGHT_SCALE = 1.9  # 4 makes a disc a full ball, and 2 makes a line a round rod
MAX_RIM_POINTS = 750
PAPER_COLOR = (255, 250, 238)  # bare paper, a little warmer than the page that the toy stands on


@checked
def inflate(drawing: "Drawing", quarter_turns: int = 0) -> Model:
    """`quarter_turns` anticlockwise turns bring the drawing upright."""
    page, ink = _cropped(np.rot90(drawing.page, quarter_turns), np.rot90(drawing.ink, quarter_turns))
    body = enclosed(ink)
    solid = cv2.GaussianBlur(dilated(body, MARGIN + 0.5).astype(np.float32), (0, 0), 2.5) > 0.5
    cleaned = without_small_pieces(solid, 2 * np.pi * MARGIN**2)
    # A stray dot or two are dirt; many are rain or stars.
    points, faces = _triangulated(cleaned if cleaned.sum() > 0.98 * solid.sum() else solid)
    heights, normals, on_rim = _height_field(points, faces)

    # The back is the front's mirror image, and shares its rim. The picture's y is down, and the model's is up.
    front = np.column_stack([points, heights])
    twin = np.where(on_rim, np.arange(len(points)), len(points) + np.cumsum(~on_rim) - 1)
    positions = np.vstack([front, front[~on_rim] * (1, 1, -1)])
    normals = np.vstack([normals, normals[~on_rim] * (1, 1, -1)])
    part = Part(
        positions * (1, -1, 1),
        unit_rows(normals * (1, -1, 1)).astype(np.float32),
        np.ones((len(positions), 4), np.float32),
        np.vstack([faces[:, ::-1], twin[faces]]),
        uv=((positions[:, :2] + 0.5) / solid.shape[::-1]).astype(np.float32),
        texture=_texture(page, ink, body),
    )
    return Model(tuple(standing([part])), motion="sway")


def _cropped(page: np.ndarray, ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (h, w, 3) page and (h, w) ink, cut to the subject, scaled to SIDE and padded."""
    marks = ink.astype(np.uint8) * 255
    x, y, width, height = cv2.boundingRect(marks)
    scale = SIDE / max(width, height)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))

    def cropped(picture: np.ndarray, blank: tuple[int, ...]) -> np.ndarray:
        rule = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        scaled = cv2.resize(picture[y : y + height, x : x + width], size, interpolation=rule)
        return cv2.copyMakeBorder(scaled, *[PADDING] * 4, cv2.BORDER_CONSTANT, value=blank)

    return cropped(page, (255, 255, 255)), cropped(marks, (0,)) > 100 * min(scale, 1)


def _triangulated(solid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(n, 2) points and (m, 3) faces that cover the (h, w) bool shape, closest together where it curves away."""
    depth = cv2.GaussianBlur(distance_inside(solid) - distance_inside(~solid), (0, 0), 1)
    outlines = cv2.findContours(solid.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    spacing = max(4.5, sum(map(len, outlines)) / MAX_RIM_POINTS)

    def depth_at(points: np.ndarray) -> np.ndarray:
        return depth[tuple(points.round().astype(int).T[::-1])]

    rims, inwards = [], []
    for outline in outlines:
        curve = gaussian_filter1d(outline[:, 0].astype(float), 2.5, axis=0, mode="wrap")
        tangent = unit_rows(np.roll(curve, -1, axis=0) - np.roll(curve, 1, axis=0))
        if len(curve) > 15:  # a smaller hole closes up
            chosen = np.linspace(0, len(curve), max(round(len(curve) / spacing), 6), endpoint=False).astype(int)
            rims.append(curve[chosen])
            inwards.append(tangent[chosen, ::-1] * (1, -1))
    rim, inward = np.vstack(rims), np.vstack(inwards)

    inner = []
    for inset, apart in ((1.6, 2), (MARGIN - 0.5, 0.9 * spacing), (13, 2 * spacing)):
        ring = rim + inset * inward
        ring = ring[depth_at(ring) > 0.7 * inset]
        inner.append(ring[np.unique(ring // apart, axis=0, return_index=True)[1]])
    rows, columns = np.mgrid[0 : solid.shape[0] - 1 : 11, 0 : solid.shape[1] - 8 : 13]
    lattice = np.column_stack([(columns + rows % 2 * 6.5).ravel(), rows.ravel()])
    points = np.vstack([rim, *inner, lattice[depth_at(lattice) > 20]])

    faces = Delaunay(points).simplices
    corners = points[faces]
    first, second = (corners[:, 1] - corners[:, 0]).T, (corners[:, 2] - corners[:, 0]).T
    # A face with all its corners on the rim is outside, or would be flat.
    keep = (faces >= len(rim)).any(axis=1) & (depth_at(corners.mean(axis=1)) > -1)
    keep &= first[0] * second[1] - first[1] * second[0] > 1e-3
    used, faces = np.unique(faces[keep], return_inverse=True)
    return points[used], faces.reshape(-1, 3)


def _height_field(points: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each point's height, its (n, 3) normal, and whether it is on the rim, by linear finite elements."""
    count, following = len(points), np.roll(faces, -1, axis=1)
    on_rim = np.zeros(count, bool)
    on_rim[faces[~np.isin(faces * count + following, following * count + faces)]] = True

    opposite = points[np.roll(faces, 1, axis=1)] - points[following]
    areas = (opposite[:, 0, 0] * opposite[:, 1, 1] - opposite[:, 0, 1] * opposite[:, 1, 0]) / 2
    slopes = opposite[..., ::-1] * (-1, 1) / (2 * areas[:, None, None])  # of each corner's hat function
    couplings = slopes @ slopes.mT * areas[:, None, None]
    pairs = (np.repeat(faces, 3, axis=1).ravel(), np.tile(faces, 3).ravel())
    stiffness = sparse.csr_array((couplings.ravel(), pairs), (count, count))
    share = np.bincount(faces.ravel(), np.repeat(areas, 3), count)
    squared = np.zeros(count)
    squared[~on_rim] = HEIGHT_SCALE * spsolve(stiffness[~on_rim][:, ~on_rim], share[~on_rim] / 3)

    # The slope of the squared height stays finite at the rim, so normals from it are smooth there.
    slope = np.einsum("mk,mkd,m->md", squared[faces], slopes, areas)
    slope = sum_by(faces.ravel(), np.repeat(slope, 3, axis=0), count) / share[:, None]
    heights = np.sqrt(np.maximum(squared, 0))
    return heights, unit_rows(np.column_stack([-slope / 2, heights])), on_rim


def _texture(page: np.ndarray, ink: np.ndarray, body: np.ndarray) -> np.ndarray:
    """(h, w, 4) uint8: the drawing, with its colours carried on round the sides and over stick limbs."""
    page = cv2.LUT(page, (255 * np.linspace(0, 1, 256) ** 1.35).astype(np.uint8))  # pencil is pale on camera
    core = (distance_inside(body) > 1.6 * LINE_RADIUS) | without_small_pieces(body & ~ink, 20)
    sticks = without_small_pieces(ink & ~dilated(core, 2.2 * LINE_RADIUS), 25)
    # The colouring is what is left without grey lines, evened out. Sticks take their line's darkest colour,
    # lifted from black so that their roundness shows.
    grey = cv2.cvtColor(page, cv2.COLOR_RGB2HSV)[..., 1:2] < 50
    unlined = np.where(grey, cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)), page)
    coloring = cv2.medianBlur(unlined, 4 * LINE_RADIUS + 1)
    line = cv2.convertScaleAbs(cv2.erode(page, np.ones((5, 5), np.uint8)), alpha=0.8, beta=42)
    known = core | sticks if core.any() else ink
    colors = np.where(core[..., None], coloring, line)[known]
    _, nearest = cv2.distanceTransformWithLabels(
        (~known).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    around = cv2.GaussianBlur(colors[nearest - 1], (0, 0), 2)
    printed = np.where(core[..., None], page, np.minimum(page, around))
    return cv2.cvtColor(cv2.multiply(printed, (*PAPER_COLOR, 0), scale=1 / 255), cv2.COLOR_RGB2RGBA)
