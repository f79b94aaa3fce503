"""Makes text from the warehouse, dbt or a server fit to leave in an alert."""

import os
import re
from collections.abc import Iterable
from urllib.parse import quote

from outstage.wrapping import laid_out

SECRET_NAME = re.compile(r"TOKEN|SECRET|PASSWORD|PASSPHRASE|_KEY$|_SAS$")
# @here, <!channel>, <@U123> and <users/all>. Apprise escapes markup, but not every chat's mentions.
MENTION_START = re.compile(r"(?<!\w)@(?=[\w&])|<(?=[!@#]|users/)")
ZERO_WIDTH_SPACE = "\u200b"


def secrets_in_environment(names: Iterable[str]) -> list[str]:
    """The values of these variables and of dbt's secrets, and the long values of any that is named like a secret."""
    named = set(names)
    values = {
        value.strip()
        for name, value in os.environ.items()
        if name in named or name.startswith("DBT_ENV_SECRET") or (SECRET_NAME.search(name) and len(value) > 7)
    }
    # dbt indents the lines of an error, and so those of a private key within it.
    lines = {line.strip() for value in values for line in value.splitlines() if len(line.strip()) > 15}
    return [value for value in values | lines if value]


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    """An error may have quoted a secret as SQL, Python or a URL does, or changed its case."""
    spellings = {
        spelling
        for secret in secrets
        for spelling in (secret, secret.replace("'", "''"), repr(secret)[1:-1], quote(os.fsencode(secret), safe=""))
    }
    pattern = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(pattern, "[secret]", text, flags=re.IGNORECASE) if pattern else text


def inert(text: str) -> str:
    """Without control characters, and without what a chat would take for a mention."""
    printable = laid_out(text).encode(errors="replace").decode()
    return MENTION_START.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", printable)


def shortened(text: str, limit: int) -> str:
    """Cuts from the middle, since a message starts with its cause and ends with its mend."""
    return text if len(text) <= limit else f"{text[: limit * 2 // 3]} [...] {text[7 - limit // 3 :]}"
