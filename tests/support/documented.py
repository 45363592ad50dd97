"""Holds every refusal that any test meets to what docs/openapi.json says of its route."""

import json
import re
from functools import cache
from pathlib import Path


@cache
def _routes():
    document = json.loads((Path(__file__).parents[2] / "docs/openapi.json").read_text("utf-8"))
    return [
        (method.upper(), re.compile(re.sub("{.*?}", "[^/]+", path)), operation["responses"])
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]


def check_refusal_is_documented(response):
    if response.headers.get("content-type") != "application/problem+json":
        return
    request, code = response.request, response.json()["code"]
    for method, path, responses in _routes():
        if method == request.method and path.fullmatch(request.url.path):
            described = responses.get(str(response.status_code), {}).get("description", "")
            assert f"`{code}`" in described, f"{method} {path.pattern} does not list {code}"
            # As in the server, the first route that matches is the one that answers.
            return
