import pytest

from scene3d import load_map


@pytest.fixture
def load(tmp_path):
    """Saves text, bytes or a picture, and loads that file."""

    def load(content, name=None, **keywords):
        path = tmp_path / (name or ("map.txt" if isinstance(content, str | bytes) else "map.png"))
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            content.save(path)
        return load_map(path, **keywords)

    return load
