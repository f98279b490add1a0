"""Where the files that ship with newsnav are, and where downloads go."""

from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# A wheel carries `data/` and `models/` inside the package; a checkout keeps them beside it.
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

DATA = _SHIPPED / "data"
MODELS = _SHIPPED / "models"
CACHE = user_cache_path("newsnav")
