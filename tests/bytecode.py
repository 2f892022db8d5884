"""A pytest plugin, so that it comes before any other import.

Where bytecode is not kept, each worker and each process that a test starts compiles every library.
"""

import os
import sys

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
