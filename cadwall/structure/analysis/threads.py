"""The analysis makes thousands of small LAPACK calls. On a busy machine their threads wait on one another, and a
check that takes a second on one thread takes minutes. One thread also gives the same figures on any number of cores.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import scipy.linalg  # noqa: F401 (the controller sees only the libraries that are loaded)
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

_CONTROLLER = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    with _CONTROLLER.limit(limits=1, user_api="blas"):
        yield
