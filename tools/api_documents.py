"""Write the OpenAPI and AsyncAPI documents from the routes and the models.

Run `make generate` after changing either; a test fails until you do.
"""

import json
from pathlib import Path

from spider_solitaire.features import FEATURES
from spider_solitaire.transport.reference import asyncapi_document, openapi_document

DOCS = Path(__file__).parents[1] / "docs"


def render() -> dict[Path, str]:
    documents = {
        "openapi.json": openapi_document(FEATURES),
        "asyncapi.json": asyncapi_document(FEATURES),
    }
    return {
        DOCS / name: json.dumps(document, indent=1, ensure_ascii=False) + "\n"
        for name, document in documents.items()
    }


if __name__ == "__main__":
    for path, text in render().items():
        path.write_text(text, encoding="utf-8")
