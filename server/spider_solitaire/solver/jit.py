"""Compiling the kernels with numba, and choosing where the compiled code is kept."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

logger = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parent


def source_digest() -> str:
    # numba notices a change to a function's own file, but not to the files of what it calls.
    sources = b"".join(path.read_bytes() for path in sorted(_PACKAGE.rglob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:16]


def cache_folder() -> Path | None:
    """None if it cannot be written to, since numba will not even read from such a folder."""
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("spider-solitaire")
        folder = Path(root) / f"kernels-{source_digest()}"
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError) as error:  # RuntimeError: the user has no home
        logger.warning("Cannot cache the solver's kernels; set NUMBA_CACHE_DIR. %s", error)
        return None
    return folder


CACHE = cache_folder()
"""Where compiled kernels are kept. With nowhere to write, every start compiles them afresh."""

if CACHE is not None:
    numba.config.CACHE_DIR = str(CACHE)  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    compiler = numba.njit(cache=CACHE is not None, nogil=True, error_model="numpy")
    return cast(Function, compiler(function))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates no array.

    It is inlined, and has no reference counts or Python wrapper: faster to run and to compile.
    """
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(error_model="numpy", forceinline=True, **options)(function)
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template_for(tuple(map(_widened, args)), kws)
    return cast(Function, compiled)


def _widened(kind: Any) -> Any:
    # Otherwise every mix of integer widths and literals is compiled as a function of its own.
    return numba.int64 if getattr(kind, "signed", False) else kind
