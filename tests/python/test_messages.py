"""How many problems read: as a list, counted by kind, and wrapped in a terminal."""

import uuid

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from outstage import wrapping
from outstage.cli import main
from outstage.output import problem_list
from outstage.project import DbtOptions
from outstage.run.session import Run, open_session
from outstage.wrapping import laid_out

IDS = [str(uuid.uuid5(uuid.NAMESPACE_OID, str(n))) for n in range(60)]


def findings(code, count):
    return [{"code": code, "message": f"{code}{n} {{0}}."} for n in range(count)]


def test_the_macro_and_the_runner_list_problems_alike(duck):
    uncoded = [{"message": text} for text in ("w.", "x.", "y.", "two\nlines.")]
    lists = {
        "a0 {0}.": findings("a", 1),
        "3 problems:\n- a0 {0}.\n- a1 {0}.\n- a2 {0}.": findings("a", 3),
        "1,205 problems:\n- a0 {0}. (3 more of this kind)\n- b0 {0}. (1,200 more of this kind)": (
            findings("a", 2) + findings("b", 1201) + findings("a", 2)
        ),
        "4 problems:\n- w.\n- x.\n- y.\n- two\n  lines.": uncoded,
    }
    with open_session(DbtOptions(str(duck.folder), str(duck.folder))) as session:
        call = Run(session).call
        assert [call("problem_list", findings=given) for given in lists.values()] == list(lists)
        assert call("problem_list", findings=[]) == ""
        many = call("problem_list", findings=uncoded[:1] * 21)
    assert many == "21 problems:\n" + "- w.\n" * 20 + "The others are not shown."
    assert [problem_list(given) for given in lists.values()] == list(lists)


def test_sixty_invalid_ids_are_counted_and_validates_json_keeps_them_all(duck):
    duck.db.table("out_t", "x__client_id text, n int", [])
    duck.configure(segments={"c": {"workspaces": [*IDS, "elm", "ELM"]}})

    heading, invalid, repeated = duck.run(code=1).failures["c"].split("\n")
    shown = duck.cli("validate", code=1).stdout.splitlines()

    assert heading == "Segment c: 61 problems:" and "used twice" in repeated
    assert min(IDS) in invalid and invalid.endswith("(59 more of this kind)")
    assert shown[1:3] == [f"  problem: {line.removeprefix('- ')}" for line in (invalid, repeated)]
    assert "validate --json" in shown[-1]
    assert len(duck.command("validate", code=1).json["exports"]["c"]["problems"]) == 61


def test_a_mistake_repeated_in_the_settings_is_counted(duck):
    datasets = {name: {"max_rows": 0} for name in "abcd"} | {"e": {"lookback_days": "x"}}
    duck.configure(datasets, {"s": {"workspaces": list(range(60))}})

    heading, max_rows, lookback, ids = duck.cli("delete", "a", "--id", "k", code=2).stderr.splitlines()

    assert heading == "Error: 65 problems:" and "e.lookback_days" in lookback
    assert max_rows.endswith("(3 more of this kind)") and ids.endswith("(59 more of this kind)")
    assert len(duck.command("validate", code=2).json["problems"]) == 65


@pytest.mark.parametrize("width", [30, 50, 80])
def test_a_list_wraps_between_words_and_hangs_under_each_item(width):
    words = [IDS[0], "is", *["漢字漢字漢字"] * 9, "[bold]x[/bold]", "and", *IDS[1:4], *["not so"] * 20]

    heading, item, *rest = laid_out("problems:\n- ID " + " ".join(words), 2, width).split("\n")

    assert heading == "  problems:" and item.startswith("    - ID")
    assert {len(line) - len(line.lstrip()) for line in rest} == {6}
    assert " ".join([item, *rest]).split()[2:] == " ".join(words).split()
    assert all(cell_len(line) <= width or line.strip() in IDS for line in [item, *rest])


def test_control_characters_are_shown_and_not_obeyed():
    assert laid_out("a\x1b[2Jb\rc\x00 \x1b[31md") == r"a\x1b[2Jb\rc\x00 d"


@pytest.mark.parametrize("words", [["delete", "m"], ["delete", "m", "--ids-file", f"no/such/folder/{IDS[0]}"]])
def test_an_error_is_wrapped_in_a_terminal_only(words, monkeypatch):
    def error_lines():
        return CliRunner().invoke(main, words, catch_exceptions=False).stderr.partition("Error: ")[2].splitlines()

    (piped,) = error_lines()
    monkeypatch.setattr(wrapping, "terminal_width", lambda err: 60)
    wrapped = error_lines()

    assert len(wrapped) > 1 and " ".join(wrapped).split() == piped.split()
