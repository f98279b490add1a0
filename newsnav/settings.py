"""Settings, each read from the environment variable of its name: `home` is `NEWSNAV_HOME`."""

from pathlib import Path
from typing import Annotated, Literal

from cronsim import CronSim, CronSimError
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from newsnav import clock
from newsnav.errors import BadInput


def _split(hosts: object) -> object:
    if isinstance(hosts, str):
        return {host.strip().lower() for host in hosts.split(",") if host.strip()}
    return hosts


def _schedule(expression: str) -> str:
    if expression != "off":
        try:
            CronSim(expression, clock.now())
        except CronSimError as error:
            raise ValueError(f"not a cron expression or 'off': {error}") from error
    return expression


Hosts = Annotated[frozenset[str], NoDecode, BeforeValidator(_split)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEWSNAV_", env_ignore_empty=True, frozen=True)

    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=lambda: user_data_path("newsnav"))
    database_url: SecretStr | None = None

    allow_private_hosts: Hosts = frozenset()
    only_hosts: Hosts = frozenset()
    refresh_schedule: Annotated[str, AfterValidator(_schedule)] = "0 5 * * *"
    keep_articles_days: int = Field(default=30, ge=1, le=36_500)
    keep_dialogues_days: int = Field(default=30, ge=1, le=36_500)

    whisper_model: Literal["tiny", "base", "small"] = "base"
    voice: str = "en_US-ljspeech-medium"
    voice_speed: float = Field(default=1.0, ge=0.5, le=2.5)
    pause_after: int = Field(default=12, ge=1)

    talk_token: SecretStr | None = None
    admin_token: SecretStr | None = None
    public_hosts: Hosts = frozenset()
    requests_per_minute: int = Field(default=600, ge=1)
    wyoming_port: int | None = Field(default=None, ge=1, le=65535)
    wyoming_host: str = "127.0.0.1"

    @classmethod
    def from_environment(cls) -> "Settings":
        try:
            return cls()
        except ValidationError as error:
            causes = (f"NEWSNAV_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
            raise BadInput("; ".join(causes)) from None
