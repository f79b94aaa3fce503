"""Makes a user's text safe to show."""

import re

# Control characters, line separators, overrides of the writing direction, and bytes that were not UTF-8.
UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def visible(text: str) -> str:
    """Writes as an escape, such as \\x1b, each character that would steer a terminal or disguise its neighbours."""
    return UNSHOWABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
