"""Reading TOML, with messages that quote the faulty line."""

import re
import tomllib
from typing import Any

from loopdeck.errors import InputError, quoted


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        culprit = ": " + quoted(text.split("\n")[int(place[1]) - 1].strip()) if place else ""
        raise InputError(f"not valid TOML: {error}{culprit}") from None
    except RecursionError:
        raise InputError("the TOML is nested too deeply") from None
    except ValueError:
        raise InputError("it holds a number that is far too long") from None
