"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from scene3d.cli.parser import parse

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNER = ROOT / "tests" / "support" / "briefly.py"


def blocks(page, language):
    return re.findall(rf"(?<!<!-- not run -->\n)^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_briefly(program, folder, environment):
    done = subprocess.run([sys.executable, "-P", RUNNER, program], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_blocks_run(page, display, tmp_path):
    (tmp_path / "page.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    run_briefly(tmp_path / "page.py", tmp_path, display)


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name)
def test_examples_run_and_show_a_level(example, display, tmp_path):
    (tmp_path / example.name).write_bytes(example.read_bytes())  # ursina writes beside the program
    colours = run_briefly(tmp_path / example.name, tmp_path, display).splitlines()[-1]
    assert int(colours) > 1000


@pytest.mark.parametrize("program", sorted(ROOT.glob("tests/released/*/programs/*.py")), ids=lambda path: path.name)
def test_the_examples_and_pages_of_earlier_releases_still_run(program, display, tmp_path):
    (tmp_path / program.name).write_bytes(program.read_bytes())
    run_briefly(tmp_path / program.name, tmp_path, display)


def test_the_commands_in_the_manual_are_accepted():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("scene3d ")]
    assert len(commands) > 10
    for command in commands:
        assert "--help" in command or parse(command[1:]).run


def test_links_lead_to_headings():
    links = {page: re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8")) for page in PAGES}
    assert any(links.values())
    for page in PAGES:
        for name, anchor in links[page]:
            headings = re.findall(r"^#+ (.+)", (page.parent / (name or page.name)).read_text("utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name}: {name}#{anchor}"


def test_the_files_and_folders_that_the_architecture_page_names_exist():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    names = re.findall(r"`([\w./]+(?:\.py|\.toml|/))`", page)
    assert len(names) > 40
    assert [name for name in names if not (ROOT / name).exists() and not any((ROOT / "scene3d").rglob(name))] == []


def test_links_lead_to_files_and_every_page_is_listed():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
        assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
