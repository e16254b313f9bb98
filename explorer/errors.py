"""The errors that a user can act on. Anything else is a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy, with any argument's name in `backticks`."""


class UnavailableError(InputError):
    """A registered file is neither cached nor within reach."""


def unknown(kind: str, name: str, choices: Iterable[str]) -> InputError:
    """An error for a name that is not among `choices`, suggesting the near matches."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(name.lower(), by_lower_case, n=4):
        hint = f" Did you mean {', '.join(by_lower_case[match] for match in near)}?"
    elif 0 < len(by_lower_case) <= 30:
        hint = f" Choose from {', '.join(by_lower_case.values())}."
    else:
        hint = ""
    return InputError(f"Unknown {kind} '{name}'.{hint}")
