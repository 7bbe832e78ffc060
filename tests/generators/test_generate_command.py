import json

from support.levels import facts, rows

from scene3d import generate, load_map
from scene3d.cli import main

COMMAND = ["generate", "--size", "15x9", "--seed", "3"]
LEVEL = generate(width=15, height=9, seed=3)


def test_the_level_goes_to_standard_output_and_the_report_to_standard_error(capsys):
    assert main([*COMMAND, "--route"]) == 0
    printed = capsys.readouterr()
    assert printed.out == LEVEL.text(route=True)
    assert f"route length {len(LEVEL.route) - 1}, dead ends {len(LEVEL.dead_ends)}, junctions" in printed.err


def test_json_holds_the_level_and_its_figures(capsys):
    main([*COMMAND, "--json"])
    assert json.loads(capsys.readouterr().out) == {
        "width": 15,
        "height": 9,
        "seed": 3,
        "start": list(LEVEL.start),
        "goal": list(LEVEL.goal),
        "route_length": len(LEVEL.route) - 1,
        "dead_ends": len(LEVEL.dead_ends),
        "junctions": len(LEVEL.junctions),
        "rows": rows(LEVEL),
        "solution_length": len(LEVEL.route) - 1,
        "rooms": [],
        "things": [],
        "styles": [],
    }


def test_a_saved_level_is_not_printed_and_is_never_saved_over_while_it_is_read(tmp_path, capsys):
    path = str(tmp_path / "level.png")
    main([*COMMAND, "-o", path])
    assert capsys.readouterr().out == ""
    assert main(["generate", path, "--seed", "4", "-o", path]) == 2
    assert facts(load_map(path)) == facts(LEVEL)
