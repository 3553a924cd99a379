"""The one exception that users are meant to see."""


class ArsketchError(Exception):
    """A failure whose message names the cause and the remedy."""


def missing_extra(need: str, extra: str) -> ArsketchError:
    return ArsketchError(f'{need}. Install arsketch again as you first did, with ".[{extra}]" in place of the dot.')


def made_by_newer(what: object) -> ArsketchError:
    return ArsketchError(f"{what} was made by a newer arsketch. Upgrade arsketch to use it.")
