"""Finds and follows a plain page that has a drawing on it, with the marker sheet's state, prior, fit and smoother.

- `quadrilaterals`, `outlines` and `facing_pages` propose outlines, of which `detection` picks one.
- `appearance` tells paper from ink and hands, and `content` and `print_detection` tell a drawing from other things.
- `edges` measures its sides, and `patches` its drawing against the `template`, at the points that `page` lays out.
- `alignment` fits the state to both, `locking` makes the first fit, and `shape` decides its proportions and curl.
- `page_tracker` runs those for each frame, and `recovery` proposes places for a page that has been lost.
"""
