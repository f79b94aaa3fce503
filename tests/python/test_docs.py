import re

import duckdb

from harness.project import REPOSITORY
from harness.statement_check import statement_faults
from outstage.cli import main
from outstage.project import DbtOptions
from outstage.session import Run, open_session

DOCS = REPOSITORY / "docs"


def test_every_command_and_option_is_documented():
    page = (DOCS / "commands.md").read_text()
    shared, *sections = page.split("\n## ")
    by_name = {section.split()[0]: section for section in sections}

    missing = [
        f"{name} {option.opts[0]}"
        for name, command in main.commands.items()
        for option in command.params
        if option.opts[0].startswith("--") and f"`{option.opts[0]}" not in shared + by_name.get(name, "")
    ]

    assert set(main.commands) <= set(by_name)
    assert missing == []


def test_every_setting_is_documented(duck):
    with open_session(DbtOptions(str(duck.folder), str(duck.folder))) as session:
        rules = Run(session).call("setting_rules")
    page = (DOCS / "settings.md").read_text()
    assert [key for group in rules.values() for key in group if f"| `{key}` |" not in page] == []


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in [REPOSITORY / "README.md", *DOCS.glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor and target.exists() else []
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)


def test_the_first_export_and_the_summary_queries_run_as_shown(duck):
    for name, sql in zip(["api_usage_metrics", "out_orders"], code_blocks("install.md", "sql"), strict=True):
        duck.write(f"models/{name}.sql", sql)
    duck.write("dbt_project.yml", "name: acme\nprofile: acme\n" + code_blocks("install.md", "yaml")[-1])

    result = duck.run("--build")

    assert result.updated == ["api_usage", "elm/orders"]
    sizes, statuses, days = (duck.db.sql(f"use {{s}}; {query}") for query in code_blocks("summary.md", "sql"))
    assert dict(sizes) == {row["run_id"]: row["files"][0]["file_size_bytes"] for row in result.exports.values()}
    assert [row[1:] for row in statuses] == [("Success", None)] * 2
    assert [row[1:] for row in days] == [(2, 2, 0)]


def test_the_files_that_the_architecture_page_names_exist():
    files = [str(path) for folder in ("macros", "runner", "tests") for path in (REPOSITORY / folder).rglob("*")]
    named = re.findall(r"`([\w/]+\.(?:sql|py))`", (DOCS / "architecture.md").read_text())
    assert len(named) > 30 and [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_a_customer_reads_by_the_manifest_as_shown(duck, monkeypatch):
    duck.db.table("out_orders", "x__client_id text, cp__id int", [("elm", 1), ("oak", 2)])
    duck.configure(segments={"c": {"workspaces": ["elm"], "files": {"url": "exports", "targets": ["dev"]}}})
    duck.run()
    duck.run("--full")
    monkeypatch.chdir(duck.folder / "exports/elm")
    in_duckdb, in_snowflake = code_blocks("reading-files.md", "sql")

    assert duckdb.connect().execute(in_duckdb).fetchall() == [(1,)]
    assert statement_faults([in_snowflake]) == []
