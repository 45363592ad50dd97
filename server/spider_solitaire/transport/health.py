"""What an orchestrator and a monitoring system ask."""

import math
from ipaddress import ip_address

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from .. import metrics
from ..protocol.errors import Refusal
from ..settings import read_networks
from .callers import UseCore

router = APIRouter(include_in_schema=False)

_FRESH = {"Cache-Control": "no-store"}
_PROBE_METHODS = ["GET", "HEAD"]
_PROXY_HEADERS = ("x-forwarded-for", "x-real-ip", "forwarded")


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


def _may_read_metrics(request: Request, networks: str) -> bool:
    """A proxy on this machine would otherwise make every stranger look local."""
    if request.client is None or any(header in request.headers for header in _PROXY_HEADERS):
        return False
    address = ip_address(request.client.host)
    return any(address in network for network in read_networks(networks))


@router.get("/metrics")
async def get_metrics(core: UseCore, request: Request) -> Response:
    if not _may_read_metrics(request, core.settings.metrics_from):
        raise Refusal(
            "not_found", "Metrics are only for the addresses in SPIDER_METRICS_FROM, with no proxy."
        )
    age = await core.backups.age_seconds()
    without_one = math.inf if core.backups.are_on else math.nan
    metrics.BACKUP_AGE.set(without_one if age is None else age)
    metrics.GAMES.set(len(core.games))
    metrics.SOCKETS.set(core.presence.sockets)
    metrics.STORE_QUEUE.set(core.store.queued)
    metrics.STORE_FAILING.set(core.store.failing)
    metrics.SOLVER_QUEUE.set(core.solver.queued)
    metrics.SOLVER_WORKERS.set(len(core.solver.pids))
    body = generate_latest(metrics.REGISTRY)
    return Response(body, headers=_FRESH, media_type=CONTENT_TYPE_PLAIN_0_0_4)
