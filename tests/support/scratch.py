"""Where the tests and the programs that they start keep their temporary files."""

import os
import shutil
import tempfile

_MEMORY = "/dev/shm"
_ROOM = 4 * 2**30


def keep_scratch_files_in_memory():
    """No test cuts the power, so waiting for a disk proves nothing. `TMPDIR` overrules this."""
    if "TMPDIR" in os.environ or not os.access(_MEMORY, os.W_OK):
        return
    may_run_programs = not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC
    if may_run_programs and shutil.disk_usage(_MEMORY).free > _ROOM:
        os.environ["TMPDIR"] = tempfile.tempdir = _MEMORY
