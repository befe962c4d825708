"""Where personal data is masked."""

from pydantic_settings import BaseSettings


class MaskingSettings(BaseSettings):
    mask_prompts: bool = False
    mask_exports: bool = False
