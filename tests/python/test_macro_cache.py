"""target/outstage_macros only saves time, so no state of it may change what a command does."""

import errno
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from jinja2 import Environment

from harness.project import METRICS
from outstage.compiled_macros import CompiledMacros

SOURCE = "delete from events where day < {{ 40 + n }}"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "target/outstage_macros"


@pytest.fixture
def entry(folder):
    assert compiles(folder)
    (path,) = folder.iterdir()
    return path


def compiles(folder, source=SOURCE):
    """Uses a macro as a new process would, checks its result, and tells whether it had to be compiled."""
    compiled = []

    class Watched(Environment):
        def compile(self, *arguments):
            compiled.append(arguments)
            return super().compile(*arguments)

    template = CompiledMacros({}, {"macro": source}, Watched(), folder)[source]
    assert template.render(n=2) == source.replace("{{ 40 + n }}", "42")
    return bool(compiled)


def assert_mends(folder):
    assert compiles(folder)
    assert not compiles(folder)


def test_a_sound_entry_is_used_until_the_macro_changes(folder, entry):
    assert not compiles(folder)
    assert compiles(folder, SOURCE + " and true")


def test_an_entry_cut_at_any_length_is_replaced(folder, entry):
    whole = entry.read_bytes()
    for length in [*range(120), *range(120, len(whole), 37), len(whole) - 1]:
        entry.write_bytes(whole[:length])
        assert_mends(folder)


def test_an_entry_that_would_load_and_write_other_sql_is_replaced(folder, entry):
    entry.write_bytes(entry.read_bytes().replace(b"day <", b"day >"))
    assert_mends(folder)


def test_an_entry_with_a_flipped_bit_is_replaced(folder, entry):
    whole = entry.read_bytes()
    for place in range(0, len(whole), 11):
        entry.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert_mends(folder)


@pytest.mark.parametrize("garbage", [bytes(2000), b"<<<<<<< HEAD\n" * 50])
def test_garbage_is_replaced(folder, entry, garbage):
    entry.write_bytes(garbage)
    assert_mends(folder)


def test_a_folder_in_an_entrys_place_is_replaced_only_if_empty(folder, entry):
    entry.unlink()
    entry.mkdir()
    (entry / "notes.txt").write_text("mine")
    assert compiles(folder) and list(folder.iterdir()) == [entry]

    (entry / "notes.txt").unlink()
    assert_mends(folder)


@pytest.mark.parametrize("block", [lambda path: path.write_text("x"), lambda path: path.symlink_to("nowhere")])
def test_a_file_or_a_dead_link_in_the_folders_place_is_replaced(folder, block):
    folder.parent.mkdir()
    block(folder)
    assert_mends(folder)


def test_the_folder_may_vanish_during_a_run(folder, entry):
    macros = CompiledMacros({}, {"macro": SOURCE}, Environment(), folder)
    shutil.rmtree(folder.parent)
    assert macros[SOURCE].render(n=2).endswith("42")


def failing(code):
    """Stands in for the file system, because permissions do not bind root."""

    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO])
def test_an_unreadable_entry_is_passed_over(folder, entry, monkeypatch, code):
    monkeypatch.setattr(Path, "read_bytes", failing(code))
    assert compiles(folder)


@pytest.mark.parametrize("code", [errno.EACCES, errno.EROFS, errno.ENOSPC])
@pytest.mark.parametrize("step", [(os, "mkdir"), (os, "open"), (os, "replace")], ids=lambda step: step[1])
def test_a_cache_that_cannot_be_written_is_done_without(folder, monkeypatch, step, code):
    with monkeypatch.context() as patch:
        patch.setattr(*step, failing(code))
        assert compiles(folder)
    assert list(folder.glob("*")) == []
    assert_mends(folder)


def test_a_disk_that_fills_during_a_write_is_left_no_part_of_an_entry(folder, monkeypatch):
    monkeypatch.setattr(tempfile._TemporaryFileWrapper, "write", failing(errno.ENOSPC), raising=False)
    assert compiles(folder)
    assert list(folder.iterdir()) == []


def test_a_command_works_on_a_cache_that_was_cut_short(duck, folder):
    from dbt_common.clients.jinja import template_cache

    duck.db.table("metrics", METRICS, [("2026-03-04 10:00:00", "a", 1)])
    duck.configure({"m": duck.dataset()})
    template_cache.file_cache = {}  # As in a new process.
    duck.cli("validate")
    entries = list(folder.iterdir())
    for path in entries:
        os.truncate(path, 30)

    template_cache.file_cache = {}
    duck.cli("validate")

    assert entries and all(path.stat().st_size > 30 for path in entries)
