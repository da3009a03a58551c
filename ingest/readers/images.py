"""Image metadata and thumbnails."""

import hashlib
import io
import warnings
from typing import Any

from PIL import Image

MOST_PIXELS = 100_000_000
THUMBNAIL = (384, 384)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")

# The limit above is the one that applies, with its own message.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


class UnreadableImage(Exception):
    pass


def describe_image(data: bytes) -> dict[str, Any]:
    too_large = UnreadableImage("the image is over the limit of 100 megapixels")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise too_large
            # Decoding, even at a draft size, finds a cut that `verify()` misses.
            image.draft("RGB", THUMBNAIL)
            small = image.convert("RGB")
            small.thumbnail(THUMBNAIL, Image.Resampling.BILINEAR)
            small.save(thumbnail := io.BytesIO(), "JPEG", quality=60)
            return {
                "sha256": hashlib.sha256(data).hexdigest(),
                "bytes": len(data),
                "width": width,
                "height": height,
                "format": image.format,
                "thumbnail": thumbnail.getvalue(),
            }
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise UnreadableImage("the image is truncated or unreadable") from None
