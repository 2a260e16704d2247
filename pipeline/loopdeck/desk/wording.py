"""The jobs' messages on a page. They are the commands' own, but for advice that needs a terminal."""

import re

from loopdeck.workers.context import Progress

#: What the page has in place of an option, a key, a command or a hidden file.
_BUTTONS = {
    r"--set 'fixed=\{[^}]*\}'": "“Allow given links”",
    r"--set (\w+=\w+)": r"the theme \1",
    r"--(start|until|url|width)\b": r"\1",
    r"With --loose, [^;]*; or use": "Try again, or use",
    r"Top (it|them) up\.": "Raise a count in a deck, and press Make.",
    r"^.*\.loopdeck-history.*: cannot be written (\(.*\))$": r"nothing was changed, as it cannot be saved \1",
    r"^1 of 1 board cannot be imported, so nothing was written\.": "It was not added.",
    r"the grades add up to 0$": "give a count for at least one level",
    **{f"`edit {verb}`": verb.capitalize() for verb in ("undo", "redo", "drop", "pin", "unpin")},
}
#: A clause that names any other option.
_OPTION = re.compile(r"(?:[;,] |(?<=\.) |^)[^.;\n]*(?<![\w-])--[a-z][^.;\n]*(\.?)", re.M)


def page_words(message: str) -> str:
    for command, button in _BUTTONS.items():
        message = re.sub(command, button, message)
    shorter = _OPTION.sub(lambda match: match[1] if match[0][0] in ";," else "", message).strip()
    return shorter or message


class Notes(Progress):
    """What a job has to say, kept for the page."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def note(self, text: str) -> None:
        self.lines.append(page_words(text))
