"""Routes for the refresh, the policy and their jobs."""

from datetime import datetime
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from newsnav.conversation.api import Name
from newsnav.errors import NotFound
from newsnav.server.access import check_admin
from newsnav.server.deps import Admin, Product, Talker, access_of
from newsnav.service.jobs import Jobs
from newsnav.service.models import roll_back_policy
from newsnav.storage import episodes, feeds, jobs

router = APIRouter(dependencies=[Admin], tags=["admin"])
jobs_router = APIRouter(tags=["admin"])


class Accepted(BaseModel):
    job_id: str


class RefreshState(BaseModel):
    job_id: str | None
    last_finished: datetime | None


class Progress(BaseModel):
    stage: str
    done: int
    total: int


class Job(BaseModel):
    state: Literal["queued", "running", "done", "failed"]
    result: dict[str, Any] | None
    progress: Progress | None


class Retrain(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rewards: dict[str, dict[str, float]] | None = Field(default=None, examples=[{"QA+focus": {"QA": 40}}])
    error_rate: float | None = Field(default=None, strict=True, description="Of the simulated recogniser.")


def jobs_of(request: Request) -> Jobs:
    queue: Jobs = request.app.state.jobs
    return queue


@router.post("/refresh", status_code=202)
def refresh(request: Request) -> Accepted:
    """Ask every feed now, unless its server has sent `Retry-After`."""
    return Accepted(job_id=jobs_of(request).submit("refresh", {"force": True}))


@router.get("/refresh")
def refresh_under_way(product: Product) -> RefreshState:
    """The refresh that is running or waiting, if any, whoever started it."""
    with product.database.read() as connection:
        unfinished, finished = jobs.unfinished(connection, "refresh"), feeds.last_refresh(connection)
    return RefreshState(job_id=unfinished[0].id if unfinished else None, last_finished=finished)


@router.get("/policy")
def policy(product: Product) -> dict[str, Any]:
    """The policy in use."""
    product.catch_up()
    return {**product.policy.describe(), "version": product.policy.version}


@router.post("/policy/retrain", status_code=202)
def retrain(request: Request, options: Retrain | None = None) -> Accepted:
    """Retrain on the stored dialogues. The new policy is adopted unless it is clearly worse in simulation."""
    from newsnav.decision.rewards import check_rewards
    from newsnav.training.policy.recognition import check_error_rate

    if options and options.rewards is not None:
        check_rewards(options.rewards)
    if options and options.error_rate is not None:
        check_error_rate(options.error_rate)
    return Accepted(job_id=jobs_of(request).submit("retrain", options.model_dump(exclude_none=True) if options else {}))


@router.post("/policy/rollback")
def rollback(product: Product) -> dict[str, Any]:
    """Go back to the policy that was in use before this one."""
    roll_back_policy(product.database)
    return policy(product)


@jobs_router.get("/jobs/{job_id}")
def job(job_id: Name, request: Request, caller: Talker, product: Product) -> Job:
    """Once a job is done, turns have its result. Only the admin may ask, but for a listener's own episode."""
    with product.database.read() as connection:
        row = jobs.job(connection, job_id)
        podcast = episodes.podcast(connection, id=row.arguments["podcast"]) if row and row.kind == "episode" else None
    if podcast:
        access_of(request).listener_for(caller, podcast.listener)
    else:
        check_admin(caller)
    if row is None:
        raise NotFound("No job has that id.")
    if row.state == "done":
        product.catch_up()
    is_running = row.state == "running"
    return Job(state=row.state, result=None if is_running else row.result, progress=row.result if is_running else None)
