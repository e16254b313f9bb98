"""The errors that a user can act on. Anything else is a bug."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy, with any argument's name in `backticks`."""


class UncoveredError(InputError):
    """The model has nothing to say of one chromosome. Work on many goes on without it, and says so."""


class UnavailableError(InputError):
    """A registered file is neither cached nor within reach."""


class AbsentError(UnavailableError):
    """The source lacks the file, or the network is switched off. A result may do without it, and say so."""


class DownloadError(UnavailableError):
    """A transfer failed, and may work next time. No result may do without the file."""


@contextmanager
def optional() -> Iterator[None]:
    """Skip a part of a result that the input does not allow. A failed download is never a reason to."""
    try:
        yield
    except DownloadError:
        raise
    except InputError:
        return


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
