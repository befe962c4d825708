"""Settings from the environment and the command line, or an error that names the wrong one."""

from pydantic import ValidationError
from pydantic_settings import SettingsError

from veridict.errors import InputError
from veridict.service.settings import ServiceSettings


def read_settings(**options: object) -> ServiceSettings:
    """An option beats its variable. No value is repeated in an error, since it may be a secret."""
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return ServiceSettings(**given)  # type: ignore[arg-type]
    except SettingsError as error:
        raise InputError(f"A VERIDICT_ variable is wrong: {error}.") from None
    except ValidationError as error:
        lines = []
        for mistake in error.errors(include_input=False):
            cause = mistake["msg"].removeprefix("Value error, ").rstrip(".")
            if name := next(map(str, mistake["loc"]), None):
                source = (
                    f"--{name.rpartition('_')[2]}" if name in given else f"VERIDICT_{name.upper()}"
                )
                cause = f"{source}: {cause}"
            lines.append(f"{cause}.")
        raise InputError("\n".join(lines)) from None
