"""Turns every failure into a refusal with a stable code, for HTTP and sockets alike."""

from collections.abc import Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from ..metrics import REFUSALS
from ..protocol.errors import Refusal, describe_faults
from ..solver import SolverUnavailable
from ..storage import BrokenConstraint, Conflict, StoreUnavailable

EXPECTED_FAILURES = (Refusal, StoreUnavailable, Conflict, BrokenConstraint, SolverUnavailable)


def refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case StoreUnavailable() | Conflict():
            return Refusal(
                "unavailable",
                "The server cannot use its store just now. Try again; "
                "a command sent again with the same `id` is never applied twice.",
            )
        case BrokenConstraint():
            return Refusal(
                "internal", "Nothing was stored: a player or game that this needs may be deleted."
            )
        case SolverUnavailable():
            return Refusal("unavailable", f"{error} Try again later.", retry_after=5)
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(status_code=404):
            return Refusal("not_found", "There is nothing at this address. See /docs.")
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed", "This address takes other methods. See /docs.")
        case HTTPException(status_code=400):
            return Refusal("invalid", "The body is not valid JSON in UTF-8.")
    return Refusal("internal", "The server failed. Its log says why.")


def _invalid(error: RequestValidationError) -> Refusal:
    faults = list(error.errors())
    if faults[0]["type"] == "json_invalid":
        cause, offset = faults[0]["ctx"]["error"], faults[0]["loc"][-1]
        return Refusal("invalid", f"The body is not valid JSON: {cause} at character {offset}.")
    if faults[0]["type"] == "missing" and faults[0]["loc"] == ("body",):
        return Refusal("invalid", "Send a JSON body.")
    refusal = Refusal("invalid", describe_faults(faults))
    match faults[0]["loc"]:
        case ("body", "commands", int(index), *_):
            refusal.index = index
    return refusal


def problem_response(refusal: Refusal) -> Response:
    REFUSALS.labels(refusal.code).inc()
    headers = {}
    if refusal.retry_after is not None:
        headers["Retry-After"] = str(refusal.retry_after)
    if refusal.code == "unauthenticated":
        headers["WWW-Authenticate"] = "Bearer"
    body = refusal.problem().model_dump_json()
    return Response(body, refusal.status, headers, media_type="application/problem+json")


def _methods_at(app: FastAPI, path: str) -> list[str]:
    """Starlette would name only those of the first route that has this path."""
    routes = [route for route in iter_route_contexts(app.routes) if route.path_regex.match(path)]
    exact = [route for route in routes if route.path == path]
    return sorted({method for route in exact or routes for method in route.methods or ()})


def _is_a_reader(request: Request) -> bool:
    """The API keeps its JSON, also for a program that has the wrong path before `/api/`."""
    types = parse_accept_header(request.headers.get("accept"), MIMEAccept)
    return (
        request.method in ("GET", "HEAD")
        and "/api/" not in f"{request.scope['path']}/"
        and types["text/html"] >= types["application/json"]
    )


def answer_failures_as_problems(app: FastAPI, missing_page: Callable[[Request], Response]) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException) and error.status_code == 404 and _is_a_reader(request):
            return missing_page(request)
        response = problem_response(refusal_for(error))
        if response.status_code == 405:
            response.headers["Allow"] = ", ".join(_methods_at(app, request.scope["path"]))
        return response

    for kind in (*EXPECTED_FAILURES, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, answer)
