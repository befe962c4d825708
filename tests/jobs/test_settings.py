import pytest

from veridict.errors import InputError
from veridict.jobs.settings import choose_settings

FILE = """
timeout = 30
budget = 5
calibration = "calibration.json"
libraries = ["firm/clauses.toml"]

[[models]]
provider = "ollama"
name = "llama3.1:8b"

[[models]]
provider = "compatible"
name = "counsel"
base_url = "http://127.0.0.1:9/v1"
key_variable = "FIRM_KEY"
timeout = 300
"""


@pytest.fixture
def saved(tmp_path):
    def save(text=FILE):
        (tmp_path / "settings.toml").write_text(text, "utf-8")
        return tmp_path / "settings.toml"

    return save


def test_a_file_that_is_not_named_is_not_used(saved, monkeypatch):
    monkeypatch.chdir(saved().parent)
    assert choose_settings().models == ()


def test_a_model_takes_the_files_timeout_unless_it_has_its_own(saved):
    timeouts = {model.id: model.timeout for model in choose_settings(saved()).models}
    assert timeouts == {"ollama:llama3.1:8b": 30, "compatible:counsel": 300}


def test_the_files_paths_start_from_its_own_folder(saved, tmp_path):
    settings = choose_settings(saved())
    assert settings.calibration == tmp_path / "calibration.json"
    assert settings.libraries == (tmp_path / "firm/clauses.toml",)


def test_only_the_models_named_are_asked_and_the_file_still_describes_them(saved):
    counsel, other = choose_settings(saved(), ["compatible:counsel", "vllm:other"]).models
    assert (counsel.key_variable, other.id, other.timeout) == ("FIRM_KEY", "vllm:other", 30)


def test_options_come_before_the_file(saved):
    settings = choose_settings(saved(), everything=True, budget=0)
    assert (settings.scope, settings.budget) == ("all", 0)


@pytest.mark.parametrize("option", [{"everything": True}, {"budget": 1}, {"calibration": "c"}])
def test_an_option_for_models_needs_one(option):
    with pytest.raises(InputError, match="needs a language model"):
        choose_settings(**option)


MODEL = '[[models]]\nprovider = "ollama"\nname = "m"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("k = 0", "k: should be greater than or equal to 1"),
        ("k = true", "k: should be a valid integer"),
        ("k = 16", "k: should be no more than max_votes"),
        ('scope = "some"', "scope: should be 'open' or 'all'"),
        ("budgets = 5", "budgets: is not a known key (did you mean budget?)"),
        ("budget = inf", "budget: should be a finite number"),
        (MODEL + "budget = 5", "models[1].budget: is not a known key here"),
        (MODEL * 2, "models: one model is listed twice"),
        (MODEL.replace("ollama", "olama"), "models[1]: the provider must be one of"),
        (MODEL + 'api_key = "sk-secret"', "api_key: keys are read only from the environment"),
        (MODEL + 'key_variable = "sk-secret"', "models[1].key_variable: "),
    ],
)
def test_a_mistake_names_the_file_and_the_key_and_never_a_secret(saved, text, message):
    with pytest.raises(InputError) as caught:
        choose_settings(saved(text))
    assert f"settings.toml: {message}" in str(caught.value)
    assert "sk-secret" not in str(caught.value)
