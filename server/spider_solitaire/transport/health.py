"""What an orchestrator and a monitoring system ask."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from .. import metrics
from .callers import UseCore

router = APIRouter(include_in_schema=False)

_FRESH = {"Cache-Control": "no-store"}
_PROBE_METHODS = ["GET", "HEAD"]


def _ok() -> Response:
    return Response(b'{"status":"ok"}', headers=_FRESH, media_type="application/json")


@router.api_route("/healthz", methods=_PROBE_METHODS)
async def is_alive() -> Response:
    return _ok()


@router.api_route("/readyz", methods=_PROBE_METHODS)
async def is_ready(core: UseCore) -> Response:
    """Ready means able to store a move."""
    await core.readiness.check()
    return _ok()


@router.get("/metrics")
async def get_metrics(core: UseCore) -> Response:
    metrics.GAMES.set(len(core.games))
    metrics.SOCKETS.set(core.presence.sockets)
    metrics.STORE_QUEUE.set(core.store.queued)
    metrics.STORE_FAILING.set(core.store.failing)
    metrics.SOLVER_QUEUE.set(core.solver.queued)
    metrics.SOLVER_WORKERS.set(len(core.solver.pids))
    body = generate_latest(metrics.REGISTRY)
    return Response(body, headers=_FRESH, media_type=CONTENT_TYPE_PLAIN_0_0_4)
