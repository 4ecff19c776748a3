"""The manual is true: its links lead somewhere, its commands exist, and its examples run."""

import json
import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from campaign.cli import main
from campaign.rules import REGISTRY

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def command_lines(page):
    """Every example that starts with hexmarch. One with [BRACKETS] is a synopsis."""
    lines = re.findall(r"^(?:\$ )?hexmarch (.+)$", text_of(page).replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines if "[" not in line]


def run(*words):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, f"hexmarch {shlex.join(words)}: {result.output}"
    return result.stdout


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_to_a_page_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


@each_page
def test_every_example_names_a_command_and_its_options(page):
    for words in command_lines(page):
        command = main
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command, words = command.get_command(click.Context(command), words[0]), words[1:]
            assert command is not None, words
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert {word for word in words if re.fullmatch(r"--?[a-z][a-z-]*", word)} <= known | {"--help"}, words


@pytest.mark.parametrize("name", ["README.md", "docs/map-file.md"])
def test_the_examples_that_need_no_file_of_the_readers_own_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for words in command_lines(ROOT / name):
        run(*words)
    assert list(tmp_path.glob("*.png"))


def test_the_example_rule_set_plays(tmp_path, monkeypatch):
    (source,) = re.findall(r"```python\n(.*?)```", text_of(ROOT / "docs" / "architecture.md"), re.DOTALL)
    (tmp_path / "dare_rules.py").write_text(source, encoding="utf-8")
    (tmp_path / "tables.toml").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(REGISTRY, "dare", "dare_rules")
    monkeypatch.chdir(tmp_path)

    run("new", "game", "--rules", "dare", "--map", "twin-fords", "--player", "Ann", "--player", "Bo", "--auto-setup")
    run("do", "game", "--as", "Ann", "dare", "number=2")
    run("advance", "game")
    assert "Ann dared 2" in run("log", "game")
    run("undo", "game", "--reason", "Bo was late")
    run("simulate", "game", "--turns", "3")
    assert json.loads(run("status", "game", "--json"))["finished"]
    run("export", "game", "-o", "board.svg")
    run("verify", "game")
