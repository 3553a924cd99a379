"""What the page of `serve` says, beside the phrases that it shares with the window."""

from enum import StrEnum


class WebPhrase(StrEnum):
    # The first screen
    TITLE = "Bring your drawing to life!"
    LIVE = "Live"
    LIVE_DETAIL = "Point the camera at your sheet"
    PHOTO = "Photo"
    PHOTO_DETAIL = "A drawing on any paper"
    DRAW = "Draw"
    DRAW_DETAIL = "Right here on the screen"
    WORLD = "Our world"
    WORLD_DETAIL = "See everyone’s drawings"
    HOME = "Back to the start"
    VOICE = "Say the names aloud"

    # Photo
    TAKE_PHOTO = "Take a photo"
    CHOOSE_PHOTO = "Choose a picture"

    # Draw
    CANVAS = "Drawing area. The arrow keys move the pen, and space puts it down or lifts it."
    COLORS = "Colours"
    BLACK = "Black crayon"
    RED = "Red crayon"
    ORANGE = "Orange crayon"
    YELLOW = "Yellow crayon"
    GREEN = "Green crayon"
    BLUE = "Blue crayon"
    PINK = "Pink crayon"
    BROWN = "Brown crayon"
    UNDO = "Undo"
    CLEAR = "New page"
    DONE = "Done!"

    # Beside the models
    PICTURE = "Your picture with its models"
    GUESSES = "What is it?"
    MINE = "Mine"
    CAPTURE = "Come alive!"
    NEW_PHOTO = "New photo"
    DRAW_MORE = "Draw more"
    TAKE_HOME = "Take it home"
    SAVE_PHOTO = "Picture"
    SAVE_CLIP = "Film"
    SAVE_MODEL = "3D toy"

    # What is wrong, and what to do
    TRY_AGAIN = "Try again"
    ASKING = "May I use the camera?"
    ASKING_DETAIL = "Tap “Allow” when the browser asks."
    REFUSED = "The camera is not allowed"
    REFUSED_DETAIL = "Ask a grown-up to allow it, with the button beside the address."
    NO_CAMERA = "I cannot find a camera"
    NO_CAMERA_DETAIL = "Plug one in, or close the app that is using it."
    LOST = "The connection is lost"
    LOST_DETAIL = "I keep trying. Is the Wi-Fi on, and the computer?"
    FULL = "Too many at once"
    FULL_DETAIL = "It starts by itself as soon as a place is free."
    SCAN_AGAIN = "Scan the code again"
    SCAN_AGAIN_DETAIL = "The computer shows a new one each time it starts."
    BLANK = "I see no drawing"
    BLANK_DETAIL = "Make it big, with dark lines."
    UNREADABLE = "I cannot open this picture"
    UNREADABLE_DETAIL = "It is damaged or too large. Try another."

    # The guide to the certificate's warning. The pictured buttons have the browsers' own words.
    WARNING = "The browser will warn you once"
    WARNING_DETAIL = "It does not know this computer yet. On the next page, ask a grown-up to tap:"
    ADVANCED = "Advanced"
    PROCEED = "Proceed to…"
    SHOW_DETAILS = "Show Details"
    VISIT = "visit this website"
    GO_ON = "Go on"

    # The page with the QR code
    JOIN = "Scan me with a phone or tablet"
    JOIN_DETAIL = "It must be on the same Wi-Fi as this computer."
    OPEN_HERE = "Open it on this computer"
