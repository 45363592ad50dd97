"""What a browser calls the installed app."""

import json

from .assets import Asset


def named_manifest(manifest: Asset, name: str) -> Asset:
    """With the operator's name for the site, which is the same in every language."""
    fields = json.loads(manifest.body) | {"name": name, "short_name": name}
    del fields["name_localized"], fields["short_name_localized"]
    return Asset(json.dumps(fields).encode(), manifest.media_type)
