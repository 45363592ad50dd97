"""The service worker's script: its code, after the list of what this release is made of."""

import json
from collections.abc import Iterable

from .assets import Asset, Assets
from .layout import SiteLayout

_CODE = "worker/service-worker.js"


def worker_script(
    assets: Assets, layout: SiteLayout, page: str, fixed: Iterable[str], texts: Iterable[str]
) -> Asset:
    """`page` is the address of the HTML to keep. `fixed` names the files with lasting addresses,
    and `texts` are the paths of the pages that have HTML of their own."""
    lasting = set(fixed)
    files = [
        f"/{name}" if name in lasting else f"{assets.prefix}/{name}"
        for name in assets.files
        if name != _CODE
    ]
    paths = [*layout.pages, *(f"/{code}/" for code in layout.languages if code != "en")]
    release = {"base": layout.base, "page": page, "paths": paths, "files": [*files, *texts]}
    code = assets.files[_CODE]
    return Asset(f"const release={json.dumps(release)};\n".encode() + code.body, code.media_type)
