"""scene3d theme list | show | init"""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import scene3d
from scene3d.cli.printing import as_table, grouped_by_reason, note
from scene3d.files import check_not_an_input, check_writable

if TYPE_CHECKING:
    from scene3d.themes import Prefab, Theme
    from scene3d.themes.kits.catalogue import Piece


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="list|show|init", required=True)
    actions.add_parser("list", help="the built-in themes").set_defaults(action=_list)

    show = actions.add_parser("show", help="what a theme, a kit or one model becomes")
    show.add_argument("theme", metavar="THEME", help="a built-in name, a folder, a zip file, a theme.toml or a model")
    show.add_argument("-o", "--output", type=Path, metavar="SHEET.png", help="draw a labelled contact sheet")
    show.add_argument("--json", action="store_true", help="print one JSON object")
    show.set_defaults(action=_show)

    init = actions.add_parser("init", help="start a theme of your own")
    init.add_argument("folder", metavar="FOLDER")
    text = "a theme or a kit to copy (default: the folder's own models, or else the default theme)"
    init.add_argument("--from", dest="source", metavar="THEME", help=text)
    init.set_defaults(action=_init)


def run(args: argparse.Namespace) -> None:
    args.action(args)


def _list(args: argparse.Namespace) -> None:
    from scene3d.themes import DEFAULT_THEME, builtin_themes
    from scene3d.themes.builtin import builtin_recipe

    rows = []
    for name in builtin_themes():
        description = builtin_recipe(name).description
        rows.append((name, f"{description} (default)" if name == DEFAULT_THEME else description))
    print(as_table(rows))


def _init(args: argparse.Namespace) -> None:
    from scene3d.themes import init_theme

    print(init_theme(args.folder, args.source, on_note=note))


def _show(args: argparse.Namespace) -> None:
    if args.output:
        check_writable(args.output)
    theme = scene3d.load_theme(args.theme)
    one_model = []  # the prefabs of the one model that was named; a file of many pieces is a kit instead
    if not theme.catalogue:
        one_model = [prefab for prefab in theme.prefabs if prefab.source == Path(args.theme) and prefab.role != "core"]
    prefabs = one_model or list(theme.prefabs)
    for text in theme.notes:
        if not one_model or text.startswith(Path(args.theme).name):
            note(text)
    if args.output:
        _draw(theme, prefabs, args.output)
    print(json.dumps(_as_json(theme, prefabs), indent=2) if args.json else _report(theme, prefabs))


def _draw(theme: "Theme", prefabs: list["Prefab"], output: Path) -> None:
    from scene3d.capture.saving import save_picture
    from scene3d.capture.sheet import contact_sheet

    check_not_an_input(output, theme.sources, theme.files)
    save_picture(contact_sheet(theme, prefabs), output)


def _as_json(theme: "Theme", prefabs: list["Prefab"]) -> dict[str, Any]:
    return {
        "name": theme.name,
        "cell_size": theme.cell_size,
        "wall_height": theme.wall_height,
        "prefabs": [
            {
                "name": prefab.name,
                "role": prefab.role,
                "use": prefab.use,
                "file": prefab.source and str(prefab.source),
                "size": prefab.size,
                "triangles": prefab.triangle_count,
                "weight": prefab.weight,
                "corrections": prefab.corrections,
            }
            for prefab in prefabs
        ],
        "catalogue": [
            {"name": piece.name, "file": _file(theme, piece), "kind": piece.kind, "reason": piece.reason}
            for piece in (theme.catalogue.pieces if theme.catalogue else ())
        ],
        "supplies": theme.supplies.pieces if theme.supplies else [],
        "passed_over": [{"file": file, "reason": reason} for file, reason in theme.passed_over],
        "notes": theme.notes,
    }


def _file(theme: "Theme", piece: "Piece") -> str:
    assert theme.catalogue is not None
    return piece.file.relative_to(theme.catalogue.folder).as_posix()


def _report(theme: "Theme", prefabs: list["Prefab"]) -> str:
    rows = [("role", "prefab", "use", "size", "triangles", "corrections")]
    for each in prefabs:
        size = " x ".join(f"{length:.3g}" for length in each.size)
        rows.append(
            (each.role, each.name, each.use, size, str(each.triangle_count), "; ".join(each.corrections) or "-")
        )
    parts = [f"{theme.name}: cell size {theme.cell_size:.4g}, wall height {theme.wall_height:.4g}", as_table(rows)]
    if theme.catalogue and (kinds := theme.catalogue.by_kind()):
        groups = (
            grouped_by_reason(f"{kind} ({len(pieces)})", [(p.name, p.reason) for p in pieces])
            for kind, pieces in kinds.items()
        )
        parts.append(f"catalogue of {len(theme.catalogue.pieces)} pieces:\n" + "\n".join(groups))
    if theme.supplies:
        parts.append(
            grouped_by_reason("plain supplies", [(name, "they come with scene3d") for name in theme.supplies.pieces])
        )
    if theme.passed_over:
        parts.append(
            grouped_by_reason("passed over", [(Path(file).name, reason) for file, reason in theme.passed_over])
        )
    return "\n\n".join(parts)
