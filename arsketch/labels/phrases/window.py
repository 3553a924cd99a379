"""What the app's window says."""

from enum import StrEnum


class Phrase(StrEnum):
    # What to do next
    INVITE = "Draw something!"
    INVITE_NEXT = "Who is next?"
    INVITE_DETAIL = "Show me your sheet and watch it come to life"
    SHOW = "Show the sheet"
    SHOW_DETAIL = "No free hand? Press space first, then hold it up"
    SHOW_NOW = "Now show the sheet"
    SHOW_NOW_DETAIL = "I will look as soon as it holds still"
    DRAW = "Draw one thing inside the frame"
    DRAW_AND_PRESS = "Draw something, then press"
    DRAW_PICTURE = "Draw a picture inside the frame"
    DRAW_PICTURE_AND_PRESS = "Draw a picture, then press"
    PRESS = "Press"
    LIFT_HAND = "Finished? Take your hand away"
    SHOW_ALL = "Show the whole drawing"
    HOLD = "Hold it still"

    # While the app is busy
    LOOKING = "Looking…"
    INFLATING = "Puffing it up…"
    LEARNING = "Learning…"
    LOADING = "Getting ready…"
    WAITING = "Waiting for the camera…"

    # The card
    RUNNING_GUESS = "Could be…"
    SURE = "I see"
    UNSURE = "Not sure. Maybe…"
    CHOSEN = "You chose"
    JUST_LEARNED = "Just learned"
    OWN_LEAD = "All your own"
    OWN = "Your drawing"
    UNSURE_FOOTNOTE = "Not sure. Press a number for a guess."
    OWN_FOOTNOTE = "This is your own drawing. Press 1 for a toy."
    NO_MODEL_FOOTNOTE = "It has no model, so here is your own drawing in 3D."
    OTHERS = "How others drew it"
    ALIKE = "Drawings like yours"

    # With a world
    JOINED = "Your drawing has joined our world!"
    HELD = "A grown-up will look at your drawing soon."

    # Teaching
    ASK_NAME = "What shall I learn?"
    TYPE_NAME = "Type its name"
    FIRST_EXAMPLE = "Show a drawing and press"
    NEXT_EXAMPLE = "Show another drawing and press"
    TEACHING = "Teaching “{name}”"
    TEACHING_ENOUGH = "Teaching “{name}”: enough to finish with enter"
    TEACHING_KNOWN = "Teaching “{name}”: I know this word, so enter alone will do"
    TAUGHT = "Now I know “{name}”. Draw another and press space."
    TAUGHT_WORD = "Now I know “{name}”. Draw one and press space."

    # Notices
    BLANK = "The sheet looks blank. Draw inside the frame, with a dark pen if the light is poor."
    FAILED = "That did not work."
    ASK_FOR_HELP = "Ask a grown-up for help."
    LEAVE_BOOTH = "To leave the booth, type quit and press Enter."
    FINDING_CAMERA = "Looking for another camera…"
    NOT_A_WEBCAM = "Tab changes the camera only when the source is a webcam."
    THIS_CAMERA = "This is camera {number}."
    RECORDING = "Recording"
    SAVED = "Saved!"
    SAVED_AS = "Saved {path}"
    CLIP_LIMIT = "(a clip lasts {seconds} s at most)"
    NOTHING_TO_SAVE = "There is no model to save yet."
    DISK_FULL = "The disk is nearly full, so nothing more is saved. Free some space."
    DISK_BUSY = "The disk is too busy for another photo. Try again in a moment."

    # The names on keys
    KEY_SPACE = "space"
    KEY_ENTER = "enter"
    KEY_ESCAPE = "esc"
    KEY_TAB = "tab"
    KEY_BACKSPACE = "backspace"

    # The row of key hints
    HINT_CAPTURE = "bring to life"
    HINT_AGAIN = "look again"
    HINT_INFLATE = "puff up"
    HINT_TEACH = "teach"
    HINT_PHOTO = "photo"
    HINT_CLIP = "clip"
    HINT_STOP_CLIP = "stop the clip"
    HINT_TURN = "turn"
    HINT_CLEAR = "clear"
    HINT_SELECT = "next thing"
    HINT_HELP = "all keys"
    HINT_QUIT = "quit"
    HINT_NEXT = "next"
    HINT_ADD = "add this drawing"
    HINT_UNDO = "undo"
    HINT_FINISH = "finish"
    HINT_CANCEL = "cancel"

    # The list of keys
    HELP_CAPTURE = "Bring the picture to life"
    HELP_CHOOSE = "Choose another guess"
    HELP_INFLATE = "Puff up the drawing itself"
    HELP_TURN = "Turn the model"
    HELP_RESIZE = "Make it larger or smaller"
    HELP_SELECT = "Select the next thing"
    HELP_PHOTO = "Save a photo"
    HELP_CLIP = "Start or stop a clip"
    HELP_SAVE_MODEL = "Save the models as a GLB file"
    HELP_TEACH = "Teach a new thing"
    HELP_CAMERA = "Next camera"
    HELP_HELP = "Show or hide these keys"
