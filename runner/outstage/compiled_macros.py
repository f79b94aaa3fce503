"""Keeps the package's compiled macros between runs. dbt compiles each anew in every process."""

import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

from jinja2 import BytecodeCache, DictLoader, Environment, Template
from jinja2.bccache import Bucket

DIGEST_SIZE = hashlib.sha256().digest_size


class CheckedCache(BytecodeCache):
    """A file for each macro: a digest, then the bytecode. One that is damaged or out of reach is compiled anew."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            content = (self._folder / bucket.key).read_bytes()
            digest, bytecode = content[:DIGEST_SIZE], content[DIGEST_SIZE:]
            # Checked before loading, because damaged bytecode can crash Python, or run and write other SQL.
            if hashlib.sha256(bytecode).digest() == digest:
                bucket.bytecode_from_string(bytecode)

    def dump_bytecode(self, bucket: Bucket) -> None:
        bytecode = bucket.bytecode_to_string()
        path = self._folder / bucket.key
        with suppress(OSError):
            self._make_room(path)
            file = tempfile.NamedTemporaryFile(dir=self._folder, delete=False)  # noqa: SIM115 - closed before the move
            try:
                with file:
                    file.write(hashlib.sha256(bytecode).digest() + bytecode)
                Path(file.name).replace(path)
            finally:
                Path(file.name).unlink(missing_ok=True)

    def _make_room(self, path: Path) -> None:
        if not self._folder.is_dir():
            self._folder.unlink(missing_ok=True)
            self._folder.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            path.rmdir()  # Only if empty: what it holds is not ours.


class CompiledMacros(dict[str, Template]):
    """Stands in for dbt's map from macro source to template, and loads ours through Jinja's bytecode cache."""

    def __init__(self, known: dict[str, Template], sources: dict[str, str], environment: Environment, folder: Path):
        super().__init__(known)
        environment.loader = DictLoader(sources)
        environment.bytecode_cache = CheckedCache(folder)
        self._names = {source: name for name, source in sources.items()}
        self._environment = environment

    def __contains__(self, source: object) -> bool:
        return source in self._names or super().__contains__(source)

    def __missing__(self, source: str) -> Template:
        return self.setdefault(source, self._environment.get_template(self._names[source]))
