"""All that we rely on and numba does not promise, which is why it is held to one minor version."""

import hashlib
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

KERNEL = Path(__file__).parent
# The kernel allocates nothing, and would otherwise count references to its arrays in every call.
NO_REFERENCE_COUNTS = {"_nrt": False}
# Python never calls an inlined function, and compiling a way in for it lengthens the first start.
NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def cache_name() -> str:
    """A name for the compiled search that changes with anything it is compiled from."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for source in sorted(KERNEL.glob("*.py")):
        digest.update(source.read_bytes())
    return f"search_{digest.hexdigest()[:16]}"


def name_for_cache(function: Callable[..., Any]) -> None:
    """Numba watches a function's own file, not those it calls into, but files it by its name."""
    function.__qualname__ = cache_name()
