"""The colours of the window, and of the pictures that calibration and search draw."""

Color = tuple[int, int, int, int]  # RGBA

GLASS: Color = (17, 20, 33, 214)
WHITE: Color = (255, 255, 255, 255)
QUIET: Color = (208, 213, 227, 255)
MIST: Color = (160, 168, 190, 255)
SLATE: Color = (98, 106, 130, 255)
FAINT: Color = (255, 255, 255, 38)
DARK: Color = (22, 25, 38, 255)
MINT: Color = (104, 232, 184, 255)
AMBER: Color = (255, 200, 87, 255)
CORAL: Color = (255, 133, 120, 255)
