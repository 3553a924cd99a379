"""CSS as a browser with a light theme reads it: the cascade, custom properties and colours."""

import re
import time
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from tinycss2 import color3

from arsketch.io.svg.document import MAX_DEPTH, Document, local_name, too_complex

Declarations = list[tuple[str, str]]  # property and value, the weakest first
MAX_VALUE_LENGTH = 1000
MAX_MATCHING_S = 10
_MAX_VARIABLE_STEPS = 30
_INNERMOST_VARIABLE = re.compile(r"var\(\s*(--[^\s,()]+)\s*(?:,((?:[^()]|(?<!var)\((?:[^()]|\([^()]*\))*\))*))?\)")
_SYSTEM_COLORS = {"canvas": "#fff", "window": "#fff", "canvastext": "#000", "windowtext": "#000"}
_OTHER_MEDIA = re.compile(r"dark|print|max-|forced-colors|\bnot\b", re.IGNORECASE)


def cascade(document: Document) -> dict[Element, Declarations]:
    """What the style sheets and its `style` attribute declare for each element."""
    sheets = ["".join(element.itertext()) for element in document.root.iter() if local_name(element) == "style"]
    matched = _match(document, sheets) if sheets else {}
    declared, inline = {}, cache(_declarations)  # editors repeat one style on many shapes
    for element in document.root.iter():
        found = [*matched.get(element, ()), *inline(element.get("style", ""))]
        declared[element] = [(name, value) for name, value, _ in sorted(found, key=lambda one: one[2])]
    return declared


def substitute_variables(value: str, variables: Mapping[str, str]) -> str | None:
    """None if a `var()` has neither a definition nor a fallback."""
    for _ in range(_MAX_VARIABLE_STEPS):
        if "var(" not in value:
            return value.strip()
        found = _INNERMOST_VARIABLE.search(value)
        if not found or len(value) > MAX_VALUE_LENGTH:
            break
        # An undefined one may be in a fallback that is not needed, so it is only marked.
        value = value[: found.start()] + variables.get(found[1], found[2] or "undefined") + value[found.end() :]
    return None


@lru_cache(maxsize=1024)
def plain_color(value: str) -> str | None:
    """Any CSS colour as `#rrggbbaa` or `currentColor`; None if it is not one."""
    tokens = _without_spaces(tinycss2.parse_component_value_list(value))
    return _color(tokens[0]) if tokens else None  # an ICC or CMYK colour may follow


def _color(token: Any) -> str | None:
    if token.type == "ident" and token.lower_value in _SYSTEM_COLORS:
        return plain_color(_SYSTEM_COLORS[token.lower_value])
    if token.type == "function" and (arguments := _without_spaces(token.arguments)):
        if token.lower_name == "light-dark":
            return _color(arguments[0])
        if token.lower_name == "color-mix":
            return _mix(arguments)
        if arguments[0].serialize() == "from" and arguments[1:]:  # a relative colour: its origin is near enough
            return _color(arguments[1])
    rgba = color3.parse_color(token)
    if rgba is None and token.type in ("function", "ident"):
        from coloraide import Color  # slow to import, and few files need it

        found = Color.match(token.serialize(), fullmatch=True)
        rgba = found and found.color.convert("srgb").fit().normalize(nans=False)[:]
    return rgba if rgba is None or isinstance(rgba, str) else _hexadecimal(rgba)


def _mix(arguments: list[Any]) -> str | None:
    """In sRGB, whichever space it names: the result is near enough."""
    colors: list[bytes] = []
    shares: dict[int, float] = {}
    commas = 0 if arguments[0].serialize() == "in" else 1
    for token in arguments:
        if token == ",":
            commas += 1
        elif token.type == "percentage":
            shares[commas] = token.value / 100
        elif commas and (color := _color(token)):
            colors.append(bytes.fromhex(color[1:] if color.startswith("#") else "000000ff"))
    if len(colors) != 2:
        return None
    share = shares.get(1, 1 - shares.get(2, 0.5))
    first, second = share * colors[0][3], (1 - share) * colors[1][3]
    rgb = [(first * a + second * b) / max(first + second, 1e-9) for a, b in zip(*colors, strict=True)][:3]
    return _hexadecimal([channel / 255 for channel in (*rgb, first + second)])


def _hexadecimal(rgba: Any) -> str:
    return "#" + bytes(round(255 * min(1, max(0, channel))) for channel in rgba).hex()


def _without_spaces(tokens: list[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _declarations(block: Any) -> list[tuple[str, str, bool]]:
    """Each one's property, its value, and whether it is `!important`."""
    found = tinycss2.parse_blocks_contents(block, skip_comments=True) if block else []
    return [
        (one.name if one.name.startswith("--") else one.lower_name, value, one.important)
        for one in found
        if one.type == "declaration" and len(value := tinycss2.serialize(one.value).strip()) <= MAX_VALUE_LENGTH
    ]


def _match(document: Document, sheets: list[str]) -> dict[Element, list[tuple[str, str, bool]]]:
    import cssselect2

    deadline, matcher = time.thread_time() + MAX_MATCHING_S, cssselect2.Matcher()

    def check_time() -> None:
        if time.thread_time() > deadline:
            raise too_complex(document.path)

    for rule in (rule for sheet in sheets for rule in _rules(sheet, 0)):
        check_time()
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:
            continue
        declarations = _declarations(rule.content)
        for selector in selectors:
            if selector.pseudo_element is None:
                matcher.add_selector(selector, declarations)
    matched = {}
    for element in cssselect2.ElementWrapper.from_xml_root(document.root).iter_subtree():
        check_time()
        # Only the last two values of a property are kept: the one that wins, and its fallback.
        latest: dict[tuple[str, bool], list[tuple[str, str, bool]]] = {}
        for *_, declarations in matcher.match(element):
            for declaration in declarations:
                key = declaration[0], declaration[2]
                latest[key] = [*latest.get(key, ())[-1:], declaration]
        matched[element.etree_element] = [declaration for pair in latest.values() for declaration in pair]
    return matched


def _rules(sheet: Any, depth: int) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content and depth < MAX_DEPTH and _applies(rule):
            yield from _rules(rule.content, depth + 1)


def _applies(rule: Any) -> bool:
    condition = tinycss2.serialize(rule.prelude).strip()
    if rule.lower_at_keyword == "media":
        return not all(map(_OTHER_MEDIA.search, condition.split(",")))
    return rule.lower_at_keyword in ("supports", "layer") and not condition.startswith("not")
