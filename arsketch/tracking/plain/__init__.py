"""Finds and follows a plain page that has a drawing on it, with the marker sheet's state, prior, fit and smoother.

- `outlines` proposes quadrilaterals, `appearance` tells paper from ink and hands, and `detection` picks the page.
- `edges` and `patches` measure its sides and its drawing, at the points that `page` lays out.
- `alignment` fits the state to both, and `proportions` decides which paper it is.
- `page_tracker` runs those for each frame, and `recovery` proposes places for a page that has been lost.
"""
