"""Where numba keeps the compiled search, found without importing numba."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

KERNEL = Path(__file__).with_name("kernel")


@cache
def cache_name() -> str:
    """A name for the compiled search that changes with anything it is compiled from.

    Numba watches only the file that defines a cached function, and not the files that it calls
    into. It does name its cache files after the function, so a new name can never be stale.
    """
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for source in sorted(KERNEL.glob("*.py")):
        digest.update(source.read_bytes())
    return f"search_{digest.hexdigest()[:16]}"


def _cache_folders() -> list[Path]:
    """The places that numba tries, on any system."""
    folders = [KERNEL / "__pycache__"]
    for root in (
        os.environ.get("NUMBA_CACHE_DIR"),
        os.environ.get("XDG_CACHE_HOME", "~/.cache") + "/numba",
        "~/Library/Caches/numba",
        "~/AppData/Local/numba/Cache",
    ):
        if root:
            # Unlike Path's, this expanduser does not raise for a user with no home.
            folders += Path(os.path.expanduser(root)).glob(f"{KERNEL.name}_*")  # noqa: PTH111
    return folders


def is_compiled() -> bool:
    """A cheap guess at whether `warm_up` will only have to load the search."""
    try:
        return any(
            os.access(folder, os.W_OK) and any(folder.glob(f"*.{cache_name()}-*.nbc"))
            for folder in _cache_folders()
        )
    except OSError:
        return False
