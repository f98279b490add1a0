"""Settings. Each is read from the environment (`voice` is `NEWSNAV_VOICE`), or else from the file in the home."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from cronsim import CronSim, CronSimError
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from newsnav import clock
from newsnav.errors import BadInput

FILE = "settings.toml"
SERVICE_HOME = Path("/var/lib/newsnav")  # of the systemd unit and the image


def default_home() -> Path:
    """Where newsnav is installed as a service, commands work on the service's news."""
    return SERVICE_HOME if SERVICE_HOME.is_dir() else user_data_path("newsnav")


def _split(hosts: object) -> object:
    hosts = hosts.split(",") if isinstance(hosts, str) else hosts
    if isinstance(hosts, list):
        return {str(host).strip().lower() for host in hosts} - {""}
    return hosts


def _schedule(expression: str) -> str:
    if expression != "off":
        try:
            CronSim(expression, clock.now())
        except CronSimError as error:
            raise ValueError(f"not a cron expression or 'off': {error}") from error
    return expression


Hosts = Annotated[frozenset[str], NoDecode, BeforeValidator(_split)]


class _HomeFile(PydanticBaseSettingsSource):
    """The settings file of the home that the arguments or the environment have named."""

    def __call__(self) -> dict[str, Any]:
        file = Path(self.current_state.get("home") or default_home()).expanduser() / FILE
        try:
            written = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        except FileNotFoundError, NotADirectoryError:
            return {}
        except PermissionError:
            raise BadInput(
                f"You may not read {file}. Run this as the user that it belongs to, or set NEWSNAV_HOME."
            ) from None
        except UnicodeDecodeError:
            raise BadInput(f"{file} must be saved as UTF-8.") from None
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f'{file}: {error}. Write each line like voice = "NAME" or pause_after = 12.') from None
        values = {name.lower().removeprefix("newsnav_"): value for name, value in written.items()}
        if unknown := values.keys() - (self.settings_cls.model_fields.keys() - {"home"}):
            raise BadInput(f"{file} can't set {', '.join(sorted(unknown))}. Check the spelling against the manual.")
        return values

    def get_field_value(self, field: FieldInfo, field_name: str) -> tuple[Any, str, bool]:
        return self().get(field_name), field_name, False


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NEWSNAV_", env_ignore_empty=True, frozen=True)

    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default_factory=default_home)
    database_url: SecretStr | None = None

    allow_private_hosts: Hosts = frozenset()
    only_hosts: Hosts = frozenset()
    refresh_schedule: Annotated[str, AfterValidator(_schedule)] = "0 * * * *"
    keep_articles_days: int = Field(default=30, ge=1, le=36_500)
    keep_dialogues_days: int = Field(default=30, ge=1, le=36_500)
    keep_episodes_days: int = Field(default=7, ge=1, le=36_500)

    whisper_model: Literal["tiny", "base", "small"] = "base"
    voice: str = "en_US-ljspeech-medium"
    quotation_voice: str = "en_US-john-medium"
    voice_speed: float = Field(default=1.0, ge=0.5, le=2.5)
    pause_after: int = Field(default=12, ge=1)

    talk_token: SecretStr | None = None
    admin_token: SecretStr | None = None
    public_hosts: Hosts = frozenset()
    requests_per_minute: int = Field(default=600, ge=1)
    wyoming_port: int | None = Field(default=None, ge=1, le=65535)
    wyoming_host: str = "127.0.0.1"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _HomeFile(settings_cls)

    @classmethod
    def from_environment(cls) -> Settings:
        try:
            return cls()
        except ValidationError as error:
            causes = (f"{_as_written(str(fault['loc'][0]))}: {fault['msg']}" for fault in error.errors())
            raise BadInput("; ".join(causes)) from None


def _as_written(setting: str) -> str:
    variable = f"NEWSNAV_{setting.upper()}"
    return variable if os.environ.get(variable) else f"{setting} in {FILE}"
