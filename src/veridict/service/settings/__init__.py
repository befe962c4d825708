"""A server's settings. Each is read from the environment, as VERIDICT_ and its name in capitals."""

from pydantic_settings import SettingsConfigDict

from veridict.service.settings.access import AccessSettings
from veridict.service.settings.counsel import CounselSettings
from veridict.service.settings.intake import IntakeSettings
from veridict.service.settings.masking import MaskingSettings
from veridict.service.settings.network import NetworkSettings
from veridict.service.settings.storage import StorageSettings
from veridict.service.settings.webhooks import WebhookSettings
from veridict.service.settings.work import WorkSettings


class ServiceSettings(
    NetworkSettings,
    StorageSettings,
    AccessSettings,
    IntakeSettings,
    WorkSettings,
    WebhookSettings,
    CounselSettings,
    MaskingSettings,
):
    model_config = SettingsConfigDict(
        env_prefix="VERIDICT_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )
