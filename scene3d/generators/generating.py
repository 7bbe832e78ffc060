"""From a generator's name and options to a Level or a Building."""

from typing import Any

from scene3d.arguments import is_whole, shown
from scene3d.errors import Scene3DError
from scene3d.generators.generator import Generator
from scene3d.generators.one_storey import generate_level
from scene3d.generators.storeys import generate_building
from scene3d.generators.table import find_generator, find_option
from scene3d.level import Cell
from scene3d.level.checks import check_cell, check_seed, check_size
from scene3d.level.kernel import one_job
from scene3d.level.rng import draw_seed


def generate(
    name: str = "prim",
    *,
    width: int | None = None,
    height: int | None = None,
    seed: int | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    **options: Any,
) -> Any:
    """A new Level, connected and closed by walls. `GENERATORS[name].options` lists the further keywords.

    With `storeys` above 1 it is a Building, with `start` on the bottom storey and `goal` on the top one.
    The same arguments give the same level everywhere. With no seed, one is drawn: it is `level.seed`.
    """
    generator = find_generator(name)
    settings: dict[str, Any] = {option.name: option.default for option in generator.options}
    settings |= {key: find_option(name, key).check(value) for key, value in options.items()}
    shape = _check_shape(generator, width, height, settings["storeys"])
    seed = draw_seed() if seed is None else check_seed(seed)
    given = {end: check_cell(cell, shape, end) for end, cell in (("goal", goal), ("start", start)) if cell is not None}
    if settings.get("border", True):
        _check_inside_the_wall(given, shape, has_border_option="border" in settings)
    build = generate_level if settings["storeys"] == 1 else generate_building
    with one_job():
        return build(generator, shape, seed, given, settings)


def _check_shape(generator: Generator, width: int | None, height: int | None, storeys: int) -> tuple[int, int]:
    width = generator.size[0] if width is None else width
    height = generator.size[1] if height is None else height
    if not (is_whole(width) and is_whole(height) and min(width, height) >= 3):
        raise Scene3DError(
            f"size must be at least 3x3, in whole cells; got width {shown(width)} and height {shown(height)}"
        )
    check_size(int(width), int(height), storeys)
    return int(height), int(width)


def _check_inside_the_wall(ends: dict[str, Cell], shape: tuple[int, int], has_border_option: bool) -> None:
    for end, (row, col) in ends.items():
        if row in (0, shape[0] - 1) or col in (0, shape[1] - 1):
            other_way = ", or set border=false" if has_border_option else ""
            raise Scene3DError(f"{end} {row},{col} is in the outer wall; choose a cell inside it{other_way}")
