"""The service worker's script: its code, after the list of what this release is made of."""

import json
from collections.abc import Iterable

from .assets import Asset, Assets
from .layout import SiteLayout

_CODE = "worker/service-worker.js"


def worker_script(assets: Assets, layout: SiteLayout, page: str, fixed: Iterable[str]) -> Asset:
    """`page` is the address of the HTML to keep. `fixed` names the files with lasting addresses."""
    lasting = set(fixed)
    files = [
        f"/{name}" if name in lasting else f"{assets.prefix}/{name}"
        for name in assets.files
        if name != _CODE
    ]
    release = {"base": layout.base, "page": page, "paths": list(layout.pages), "files": files}
    code = assets.files[_CODE]
    return Asset(f"const release={json.dumps(release)};\n".encode() + code.body, code.media_type)
