"""Gives each element one plain `style`, so that no styling can hide a shape or turn it black.

resvg drops a shape whose filter or mask it cannot make, takes a paint that it cannot parse for black or for none,
and lets a hairline fade away.
"""

import math
import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from arsketch.io.svg.css import MAX_VALUE_LENGTH, cascade, plain_color, substitute_variables
from arsketch.io.svg.document import URL_REFERENCE, Document, check_size, linked_id, local_name

MIN_STROKE_PX = 1.5
# The first two would read other files. The next three are no part of a sketch's lines, and can be very slow to draw.
_LEFT_OUT = {"image", "feImage", "filter", "pattern", "marker", "style"}
_SHAPES = {"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"}
_COLORS = {"color", "stop-color", "background-color"}
_OPACITIES = {"opacity", "fill-opacity", "stroke-opacity", "stop-opacity"}
_PROPERTIES = {
    *("fill", "stroke", "stroke-width", "clip-path", "mask", "transform", *_COLORS, *_OPACITIES),
    *("display", "visibility", "overflow", "fill-rule", "clip-rule", "mask-type", "mix-blend-mode", "paint-order"),
    *("stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit"),
    *("transform-origin", "vector-effect", "animation", "animation-name", "filter"),
}
_UNKNOWN_PAINT = "unknown"
_PX_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "in": 96,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "em": 16,
    "rem": 16,
}
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass(frozen=True)
class _Inherited:
    """`scale` is pixels of the picture for each user unit, and `css_pixel` for each pixel of the page."""

    variables: ChainMap[str, str]
    scale: float
    css_pixel: float
    fill: str | None = None
    stroke: str | None = None
    stroke_width: float | None = 1  # None for a percentage
    in_clip_path: bool = False


def flatten_styles(document: Document, side: int) -> Element:
    """A copy of the root, for a picture whose longer side has `side` pixels."""
    root = document.root
    size = _viewport(root) or _view_box(root)
    css_pixel = side / max(size) if size else 1
    flat = _Flattener(document).copy(root, _Inherited(ChainMap(), css_pixel, css_pixel))
    check_size(document.path, flat)  # again, since a style sheet may have added references
    return flat


class _Flattener:
    def __init__(self, document: Document) -> None:
        self._document, self._declared = document, cascade(document)
        self._by_id = {element.get("id"): element for element in document.root.iter() if "id" in element.attrib}
        self._usable: dict[str, set[str]] = {"paint": set(), "clip-path": set(), "mask": set()}
        for name, element in self._by_id.items():
            kind = local_name(element)
            if kind in ("linearGradient", "radialGradient"):
                self._usable["paint"].add(str(name))
            elif kind in ("clipPath", "mask") and not any(map(self._needs_what_is_left_out, element.iter())):
                self._usable["mask" if kind == "mask" else "clip-path"].add(str(name))

    def copy(self, element: Element, parent: _Inherited, is_instance: bool = False) -> Element:
        own = {name: value for name, value in self._declared[element] if name.startswith("--")}
        variables = parent.variables.new_child(own) if own else parent.variables
        style, name = self._style(element, variables), local_name(element)
        here = replace(
            parent,
            variables=variables,
            scale=parent.scale * _transform_scale(style.get("transform", "")) * _view_box_scale(element),
            fill=style.get("fill", parent.fill),
            stroke=style.get("stroke", parent.stroke),
            stroke_width=_length(style["stroke-width"]) if "stroke-width" in style else parent.stroke_width,
            in_clip_path=parent.in_clip_path or name == "clipPath",
        )
        if name in _SHAPES:
            style |= self._visible_paint(element, here, style)
        attributes = {key: value for key, value in element.items() if key not in _PROPERTIES}
        if is_instance:
            attributes.pop("id", None)
        if "transform" in style:  # it may be of any length, and resvg reads it best as an attribute
            attributes["transform"] = style.pop("transform")
        attributes["style"] = ";".join(f"{key}:{value}" for key, value in style.items() if value != _UNKNOWN_PAINT)
        flat = Element(element.tag, attributes)
        if name == "use" and not here.in_clip_path and (target := self._by_id.get(linked_id(element))) is not None:
            return self._instantiate(flat, target, here)
        flat.extend(self.copy(child, here, is_instance) for child in element if local_name(child) not in _LEFT_OUT)
        return flat

    def _instantiate(self, use: Element, target: Element, inherited: _Inherited) -> Element:
        """A `use` as a group that holds a copy, since each copy inherits its own styles and scale."""
        namespace = use.tag.removesuffix("use")
        x, y = (_length(use.get(axis, "0")) or 0 for axis in "xy")
        group = Element(f"{namespace}g", {key: value for key, value in use.items() if not key.endswith("href")})
        group.set("transform", f"{use.get('transform', '')} translate({x} {y})")
        if local_name(target) in ("symbol", "svg"):
            size = {key: use.attrib[key] for key in ("width", "height") if key in use.attrib}
            sized = Element(f"{namespace}svg", target.attrib | size)
            sized.extend(target)
            self._declared[sized], target = self._declared[target], sized
        if local_name(target) not in _LEFT_OUT:
            group.append(self.copy(target, inherited, is_instance=True))
        return group

    def _style(self, element: Element, variables: Mapping[str, str]) -> dict[str, str]:
        """For each property, the strongest of its values that is understood."""
        style: dict[str, str] = {}
        for name, written in [*element.items(), *self._declared[element]]:
            if name not in _PROPERTIES or (len(written) > MAX_VALUE_LENGTH and name != "transform"):
                continue
            value = substitute_variables(written, variables) or "undefined"
            if value.lower() in ("inherit", "unset", "revert"):
                style.pop(name, None)
            elif (understood := self._understood(name, value)) is not None:
                style[name] = understood
            elif name in ("fill", "stroke"):
                style.setdefault(name, _UNKNOWN_PAINT)
        is_animated = any(style.pop(name, "none") != "none" for name in ["animation", "animation-name"]) or any(
            local_name(child) in ("animate", "set") for child in element
        )
        # A line that draws itself, or fades in, is invisible at first.
        if is_animated or _length(style.get("stroke-dashoffset", "0")) or "pathLength" in element.attrib:
            style["stroke-dasharray"] = "none"
        return {name: value for name, value in style.items() if not (is_animated and name in _OPACITIES)}

    def _understood(self, name: str, value: str) -> str | None:
        if name == "filter" or ";" in value:
            return None
        if value.lower() == "none":
            return "" if name == "transform" else None if name == "stroke-width" else "none"
        reference = URL_REFERENCE.match(value)
        if name in ("fill", "stroke"):
            if reference and reference[1] in self._usable["paint"]:
                return f"url(#{reference[1]})"
            return plain_color(value.partition(")")[2] if value.startswith("url(") else value)  # the fallback
        if name in ("clip-path", "mask"):
            return f"url(#{reference[1]})" if reference and reference[1] in self._usable[name] else None
        if name in _COLORS:
            return plain_color(value)
        if name == "transform":
            return _svg_transform(value)
        if name == "stroke-width":
            return value if value.endswith("%") else None if (width := _length(value)) is None else str(width)
        return None if name in _OPACITIES and not re.fullmatch(f"{_NUMBER}%?", value) else value

    def _visible_paint(self, shape: Element, here: _Inherited, style: dict[str, str]) -> dict[str, str]:
        fill, stroke, changes = here.fill, here.stroke, {}
        if fill is None and stroke is None and self._document.links_style_sheet and "class" in shape.attrib:
            fill = stroke = _UNKNOWN_PAINT
        has_stroke = stroke not in (None, "none")
        if stroke == _UNKNOWN_PAINT:
            changes["stroke"] = "black"
        if fill == _UNKNOWN_PAINT:  # in grey, a background hides no line, and a brush stroke still shows
            changes["fill"] = "none" if has_stroke else "silver"
        if has_stroke and here.stroke_width and 0 < here.scale < math.inf:
            scale = here.css_pixel if style.get("vector-effect") == "non-scaling-stroke" else here.scale
            changes["stroke-width"] = str(max(here.stroke_width * scale, MIN_STROKE_PX) / here.scale)
        return changes

    def _needs_what_is_left_out(self, element: Element) -> bool:
        """Whether a mask or clip path with this element in it would hide what it is meant to show."""
        target = self._by_id.get(linked_id(element), element)
        return local_name(target) in ("image", "text") or "filter" in element.attrib


def _length(text: str) -> float | None:
    """In user units."""
    found = re.fullmatch(rf"\s*({_NUMBER})([a-zA-Z]*)\s*", text)
    return float(found[1]) * _PX_PER_UNIT[found[2].lower()] if found and found[2].lower() in _PX_PER_UNIT else None


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(_NUMBER, text)]


def _svg_transform(value: str) -> str | None:
    """CSS's spelling of a transform as SVG's; None where that takes more than dropping its units."""
    value = re.sub(r"(?<=[\d.])(px|deg)", "", value)
    value = re.sub(r"translateY\(", "translate(0 ", value).replace("translateX(", "translate(")
    is_plain = re.fullmatch(r"(?:(?:matrix|translate|scale|rotate|skew[XY])\s*\([-+\d.eE,\s]*\)[\s,]*)*", value)
    return value if is_plain else None


def _transform_scale(transform: str) -> float:
    area = 1.0
    for kind, arguments in re.findall(r"(matrix|scale)\s*\(([^)]*)\)", transform):
        values = _numbers(arguments)
        if kind == "matrix" and len(values) == 6:
            area *= values[0] * values[3] - values[1] * values[2]
        elif kind == "scale" and values:
            area *= values[0] * values[-1]
    return math.sqrt(abs(area))


def _viewport(element: Element) -> tuple[float, float] | None:
    width, height = (_length(element.get(name, "")) or 0 for name in ("width", "height"))
    return (width, height) if min(width, height) > 0 else None


def _view_box(element: Element) -> tuple[float, float] | None:
    box = _numbers(element.get("viewBox", ""))
    return (box[2], box[3]) if len(box) == 4 and min(box[2:]) > 0 else None


def _view_box_scale(element: Element) -> float:
    viewport, box = _viewport(element), _view_box(element)
    return min(viewport[0] / box[0], viewport[1] / box[1]) if viewport and box else 1
