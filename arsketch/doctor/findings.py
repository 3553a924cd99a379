"""What a check finds, and the remedies that several share."""

import sys
from typing import Literal, NamedTuple

REINSTALL = "Install arsketch again as you first did, adding --force-reinstall for pip or --reinstall for uv."


class Finding(NamedTuple):
    """A `note` does not stop the app. The text of anything but `ok` ends with the remedy."""

    status: Literal["ok", "note", "failed"]
    text: str


def import_remedy(error: ImportError) -> str:
    if "cannot open shared object file" in str(error):
        return "Install the system's libraries. On Debian or Ubuntu: sudo apt install libgl1 libglib2.0-0"
    if sys.platform == "win32" and "DLL load failed" in str(error):
        return (
            "Install Microsoft's Visual C++ Redistributable (winget install Microsoft.VCRedist.2015+.x64), "
            "and on an N edition of Windows the Media Feature Pack."
        )
    return REINSTALL
