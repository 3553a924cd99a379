"""The colours that all models share, by name. Adding one leaves every built model fresh."""

PALETTE: dict[str, str] = {
    "white": "f8f7f2", "ivory": "f0e6cc", "cream": "f7dfae", "mist": "dde2e8", "silver": "bcc4ce",
    "grey": "939ba6", "steel": "6d7785", "slate": "4a5260", "charcoal": "343841", "black": "1e1f24",
    "red": "e23d36", "crimson": "b02533", "wine": "701f38", "coral": "f4775e", "brick": "bd5539",
    "orange": "f68620", "ginger": "ee9d47", "amber": "f9ae24", "yellow": "fdd335", "lemon": "fdec86",
    "gold": "e2b03a", "brass": "bd8c2e", "copper": "c6733c",
    "lime": "b2cf44", "leaf": "6cb744", "green": "3b9a49", "forest": "276b3d", "olive": "717b3a",
    "mint": "a2dfbf", "teal": "27a7a2",
    "ice": "d3ecf6", "glass": "9fd4ef", "sky": "5fb4ec", "blue": "3079d8", "denim": "41659c", "navy": "243a6b",
    "lilac": "bda2e6", "purple": "7b4bb7", "magenta": "d8438f", "rose": "ee7c9b", "pink": "f7b3bd",
    "blush": "fbdcd2",
    "skin": "f2bd96", "sand": "e4c48c", "tan": "d3a063", "wood": "bb8048", "chestnut": "a05a2e",
    "brown": "7d4e2d", "cocoa": "4f3222", "stone": "b5ac9c", "taupe": "8d7d6d",
}  # fmt: skip


def rgb(name: str) -> tuple[int, int, int]:
    """The sRGB value, 0 to 255, of a palette colour."""
    if name not in PALETTE:
        raise ValueError(f"No colour is called {name!r}. Use one of: {', '.join(PALETTE)}.")
    red, green, blue = bytes.fromhex(PALETTE[name])
    return red, green, blue
