"""The largest models and pictures that are read."""

MAX_FILE_BYTES = 512 * 2**20
MAX_TRIANGLES = 5_000_000
MAX_VERTICES = 3 * MAX_TRIANGLES
MAX_PARTS = 100_000  # nodes, or meshes placed by them
NAMED_DEPTH = 12  # of the nodes by which a file is split into pieces
MAX_PICTURE_SIDE = 16_384
MAX_PICTURE_PIXELS = 80_000_000


class ModelError(Exception):
    """Why a model is refused. The reader puts the file's name in front."""


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise ModelError(f"has {count:,} {things}; the limit is {limit:,}, so simplify it")
