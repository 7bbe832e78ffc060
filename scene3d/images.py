"""Opening a picture file with Pillow, within limits."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from scene3d.errors import Scene3DError

if TYPE_CHECKING:
    from PIL.Image import Image

# Pillow logs what is wrong with a TIFF file before it raises. With no handler, that would be printed beside our error.
logging.getLogger("PIL.TiffImagePlugin").addHandler(logging.NullHandler())


@contextmanager
def opened_image(content: bytes, formats: Sequence[str], max_pixels: int, max_side: int) -> Iterator["Image"]:
    """Pillow decodes on first use, so use the image inside the block, where damage becomes a Scene3DError.

    `formats` are Pillow's names. They are listed because some of its other readers start outside programs.
    """
    from PIL import Image

    limit = f"the limit is {max_side:,} pixels a side and {max_pixels:,} in all; scale it down"
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes that are within our limits
            image = Image.open(BytesIO(content), formats=tuple(formats))
            if max(image.size) > max_side or image.width * image.height > max_pixels:
                raise Scene3DError(f"the picture is too large, at {image.width}x{image.height}; {limit}")
            yield image
    except Image.DecompressionBombError:
        raise Scene3DError(f"the picture is too large; {limit}") from None
    except (Scene3DError, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise Scene3DError("not a picture, or a damaged one; save it again as PNG or JPEG") from error
