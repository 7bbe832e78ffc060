"""Wherever a user's TOML is read, a key of very many parts is refused before it is parsed."""

import pytest

from scene3d import Scene3DError, load_map, load_theme
from scene3d.cli import main

ROWS = "#####\n#STG#\n#####\n"
LIMIT = "a key has over 16 parts"
KEYS = ["a." * 100_000 + "a", '"a" . ' * 100_000 + "'a'"]


@pytest.mark.parametrize("key", KEYS, ids=["bare", "quoted"])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "T = {{ {} = 1 }}"])
def test_a_long_key_is_refused_in_a_map_a_legend_file_and_a_theme(tmp_path, line, key):
    toml, plain, with_legend = tmp_path / "theme.toml", tmp_path / "plain.txt", tmp_path / "legend.txt"
    toml.write_text(line.format(key))
    plain.write_text(ROWS)
    with_legend.write_text(f"{ROWS}[legend]\n{line.format(key)}")
    with pytest.raises(Scene3DError, match=f"line 5: {LIMIT}"):
        load_map(with_legend)
    with pytest.raises(Scene3DError, match=LIMIT):
        load_map(plain, legend=toml)
    with pytest.raises(Scene3DError, match=f"theme.toml: line 1: {LIMIT}"):
        load_theme(toml)


def test_a_long_key_is_refused_in_a_legend_option(tmp_path, capsys):
    (tmp_path / "map.txt").write_text(ROWS)
    assert main(["generate", str(tmp_path / "map.txt"), "--legend", f"T={{ {KEYS[0]} = 1 }}"]) == 2
    assert LIMIT in capsys.readouterr().err


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_dots_in_strings_and_comments_are_no_key(tmp_path, quotes):
    dots = "a." * 40
    path = tmp_path / "map.txt"
    path.write_text(f'{ROWS}[legend]\nT = {{ thing = "note", text = {quotes}{dots}{quotes} }} # {dots}')
    assert [thing.properties["text"] for thing in load_map(path).things] == [dots]
