"""Folders and buckets, through obstore, which signs, retries and puts each object whole or not at all."""

import functools
import os
import re
import threading
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from obstore.exceptions import PermissionDeniedError, UnauthenticatedError
from obstore.store import AzureStore, GCSStore, LocalStore, S3Store

from outstage.copies.manifest import MANIFEST

# Far above any manifest of ours. A location may be a customer's, and hold anything under that name.
MANIFEST_LIMIT = 64 * 1024 * 1024
REASON_LIMIT = 600
IGNORE_ALL = b"# Written by Outstage: this folder holds customers' data.\n*\n"
SECRET_VARIABLE = re.compile(r"(AWS|AZURE|GOOGLE)_.*(KEY|SECRET|TOKEN|SAS).*")

BucketStore = S3Store | GCSStore | AzureStore


def _read(store: BucketStore | LocalStore, key: str) -> bytes:
    found = store.get(key)
    return bytes(found.bytes()) if found.meta["size"] <= MANIFEST_LIMIT else b""


def _ignores_itself(folder: Path) -> bool:
    file = folder / ".gitignore"
    return file.is_file() and file.read_bytes() == IGNORE_ALL


class Folder:
    # Two new locations may need the same new folder above them.
    _creating = threading.Lock()

    def __init__(self, root: Path, project: Path) -> None:
        self._root, self._project = root.resolve(), project

    def check(self) -> None:
        nearest = next(path for path in [self._root, *self._root.parents] if path.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
            raise OSError(f"{nearest} is not a folder that this user may write to.")

    def read_manifest(self) -> bytes | None:
        return _read(LocalStore(self._root), MANIFEST) if (self._root / MANIFEST).exists() else None

    def put(self, path: str, file: Path | bytes) -> None:
        self._create()
        LocalStore(self._root).put(self._inside(path), file, max_concurrency=2)

    def commit(self, manifest: bytes) -> None:
        self.put(MANIFEST, manifest)

    def withdraw(self, paths: Collection[str]) -> int:
        """Also what a killed put left: obstore writes to NAME#1 and renames it, but will not list or delete that."""
        count = 0
        for path in paths:
            file = self._root / self._inside(path)
            if file.is_file():
                LocalStore(self._root).delete(path)
                count += 1
            self._delete_unfinished(file)
            if file.parent != self._root:
                with suppress(OSError):  # It holds other files.
                    file.parent.rmdir()
        self._delete_unfinished(self._root / MANIFEST)
        if MANIFEST in paths:
            self._remove_if_empty()
        return count

    def _remove_if_empty(self) -> None:
        with suppress(OSError):
            if list(self._root.iterdir()) == [self._root / ".gitignore"] and _ignores_itself(self._root):
                (self._root / ".gitignore").unlink()
            self._root.rmdir()

    def _create(self) -> None:
        """Within the project, keeps git out of the outermost folder that is ours, and so out of none of the user's."""
        folders = [folder for folder in [self._root, *self._root.parents] if self._project in folder.parents]
        with self._creating:
            ours = next((folder for folder in reversed(folders) if not folder.exists()), self._root)
            self._root.mkdir(parents=True, exist_ok=True)
            if folders and not any(map(_ignores_itself, folders)):
                with suppress(FileExistsError), (ours / ".gitignore").open("xb") as file:
                    file.write(IGNORE_ALL)

    def _delete_unfinished(self, file: Path) -> None:
        for unfinished in file.parent.glob(f"{file.name}#[0-9]*"):
            unfinished.unlink()

    def _inside(self, path: str) -> str:
        """Whoever reads a folder may be able to write to it too."""
        folder = (self._root / path).parent
        if folder.resolve() != folder:
            raise OSError(f"{folder} is a link to another place. Remove it.")
        return path


class Bucket:
    _opening = threading.Lock()

    def __init__(self, url: str) -> None:
        scheme, _, rest = url.partition("://")
        bucket, _, prefix = rest.partition("/")
        with self._opening:
            self._store, self._prefix = _open_bucket(scheme, bucket), f"{prefix}/" if prefix else ""

    def check(self) -> None:
        """Only a write could tell more than reading the manifest does."""

    def read_manifest(self) -> bytes | None:
        try:
            return _read(self._store, self._prefix + MANIFEST)
        except FileNotFoundError as error:
            if re.search("NoSuchBucket|ContainerNotFound", str(error)):
                raise
            return None

    def put(self, path: str, file: Path | bytes) -> None:
        self._store.put(self._prefix + path, file, max_concurrency=2)

    def commit(self, manifest: bytes) -> None:
        self.put(MANIFEST, manifest)

    def withdraw(self, paths: Collection[str]) -> int:
        """S3 does not say whether there was anything to delete."""
        for path in paths:
            with suppress(FileNotFoundError):
                self._store.delete(self._prefix + path)
        return len(paths)


@functools.cache
def _open_bucket(scheme: str, bucket: str) -> BucketStore:
    """The locations in one bucket share its connections and credentials."""
    kinds: dict[str, type[BucketStore]] = {"s3": S3Store, "gs": GCSStore, "az": AzureStore}
    # The default is ten retries in three minutes, which thousands of locations in a dead bucket would each spend.
    return kinds[scheme](bucket, retry_config={"max_retries": 5, "retry_timeout": timedelta(seconds=60)})


def cause_of(error: BaseException) -> str:
    """A store's error without credentials. Its reply may quote the signed request, so only code and message stay."""
    text = str(error).partition("\n\nDebug source:")[0]
    text, _, reply = re.split(r"(<\?xml|<Error|<!doctype|<html|\{\s*\")|$", text, maxsplit=1, flags=re.IGNORECASE)
    said = re.findall(r"<(?:Code|Message)>([^<\n]*)", reply) or re.findall(r'"(?:message|error)": *"([^"]*)', reply)
    text = re.sub(r"(https?://)(?:[^\s/@]*@)?([^\s?]*)\??\S*", r"\1\2", " ".join([text, *said]))
    for name, value in os.environ.items():
        if SECRET_VARIABLE.fullmatch(name) and len(value) > 7:
            text = text.replace(value, "[secret]")
    text = " ".join(text.split())[:REASON_LIMIT].rstrip(":. ") or type(error).__name__
    is_refusal = isinstance(error, PermissionDeniedError | UnauthenticatedError)
    return f"{text}. Check that the credentials may list, read, write and delete there." if is_refusal else f"{text}."
