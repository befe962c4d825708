"""Which language models a run may ask, and how: from a settings file, and from options over it.

A file is read only when it is named. One that lay in a data room could send the room anywhere.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from veridict.errors import InputError
from veridict.jobs.inputs import StrPath
from veridict.llm.models import Model
from veridict.toml_files import Table, read_toml

_KEY_NAMES = {"key", "api_key", "apikey", "token", "secret", "password"}
_SHARED = {"timeout", "requests_per_minute"}
"""What the file may set once for all of its models."""


class Settings(Table):
    models: tuple[Model, ...] = ()
    scope: Literal["open", "all"] = "open"
    k: int = Field(default=3, ge=1, strict=True)
    max_votes: int = Field(default=15, ge=1, le=1000, strict=True)
    concurrency: int = Field(default=8, ge=1, le=256, strict=True)
    requests_per_minute: Annotated[float, Field(gt=0, strict=True)] | None = None
    timeout: Annotated[float, Field(gt=0, le=86_400, strict=True)] | None = None
    budget: Annotated[float, Field(ge=0, strict=True)] | None = None
    calibration: Path | None = None
    libraries: tuple[Path, ...] = ()
    mask: bool = Field(default=False, strict=True)

    @model_validator(mode="before")
    @classmethod
    def _holds_no_key(cls, table: dict[str, Any]) -> dict[str, Any]:
        models = table.get("models")
        for part in (table, *(models if isinstance(models, list) else ())):
            if isinstance(part, dict) and (names := sorted(_KEY_NAMES & part.keys())):
                raise ValueError(
                    f"{names[0]}: keys are read only from the environment; "
                    "give the variable's name as key_variable"
                )
        return table

    @model_validator(mode="after")
    def _can_decide(self) -> Self:
        if self.k > self.max_votes:
            raise ValueError("k: should be no more than max_votes")
        if len({model.id for model in self.models}) < len(self.models):
            raise ValueError("models: one model is listed twice")
        return self


def choose_settings(
    file: StrPath | None = None,
    models: Iterable[str] = (),
    *,
    everything: bool = False,
    budget: float | None = None,
    calibration: StrPath | None = None,
    libraries: Iterable[StrPath] = (),
) -> Settings:
    """Models that are named are the only ones asked. The file may still describe them."""
    saved = Settings() if file is None else _read(Path(file).expanduser())
    listed = {model.id: model for model in saved.models}
    chosen = [listed.get(spec) or Model.parse(spec) for spec in dict.fromkeys(models)]
    shared = saved.model_dump(include=_SHARED, exclude_none=True)
    settings = saved.model_copy(
        update={
            "models": tuple(_with_defaults(model, shared) for model in chosen or saved.models),
            "scope": "all" if everything else saved.scope,
            "budget": saved.budget if budget is None else budget,
            "calibration": Path(calibration).expanduser() if calibration else saved.calibration,
            "libraries": (*saved.libraries, *(Path(path).expanduser() for path in libraries)),
        }
    )
    if everything or calibration or budget is not None:
        require_models(settings)
    return settings


def require_models(settings: Settings) -> None:
    if not settings.models:
        raise InputError("This needs a language model. Name one with --model or --settings.")


def _read(file: Path) -> Settings:
    """The file's paths start from its own folder, wherever the command is run."""
    saved = read_toml(file, Settings)
    calibration = saved.calibration and file.parent / saved.calibration.expanduser()
    libraries = tuple(file.parent / path.expanduser() for path in saved.libraries)
    return saved.model_copy(update={"calibration": calibration, "libraries": libraries})


def _with_defaults(model: Model, shared: dict[str, float]) -> Model:
    unset = shared.keys() - model.model_fields_set
    return model.model_copy(update={key: shared[key] for key in unset})
