"""The deployment files, checked without running them: against schemas, and against the program."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import kubernetes_validate
import pytest
import yaml
from dockerfile_parse import DockerfileParser
from typer.main import get_command

from tests.support.backends import needed, new_master_key
from veridict.cli.app import app
from veridict.service.settings import ServiceSettings
from veridict.service.settings.reading import read_settings

ROOT = Path(__file__).parents[1]
KUBERNETES = ROOT / "deploy/kubernetes"
RESOURCES = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_bytes())["resources"]
MANIFESTS = [m for name in RESOURCES for m in yaml.safe_load_all((KUBERNETES / name).read_bytes())]
PODS = [m["spec"]["template"]["spec"] for m in MANIFESTS if m["kind"] == "Deployment"]
VARIABLES = {f"VERIDICT_{name.upper()}" for name in ServiceSettings.model_fields}


def command_of(arguments):
    """Raises for a command or an option that the program does not have."""
    command = get_command(app).commands[arguments[0]]
    command.make_context(command.name, list(arguments[1:]))
    return command.name


@pytest.fixture(scope="module")
def services():
    compose = needed(shutil.which("docker-compose"), "Docker Compose")
    secrets = {
        "VERIDICT_MASTER_KEY": new_master_key(),
        "VERIDICT_ADMIN_KEY": "a" * 64,
        "STORAGE_PASSWORD": "b" * 64,
    }
    command = [compose, "--file", ROOT / "deploy/compose.yaml", "config", "--format", "json"]
    done = subprocess.run(command, env=os.environ | secrets, capture_output=True, check=True)
    return json.loads(done.stdout)["services"]


@pytest.mark.parametrize(("name", "command"), [("server", "serve"), ("worker", "worker")])
def test_compose_gives_each_process_a_whole_cluster(services, name, command, monkeypatch):
    for variable, value in services[name]["environment"].items():
        monkeypatch.setenv(variable, value)
    assert read_settings().clustered
    assert command_of(services[name]["command"]) == command


def test_compose_opens_only_the_server_and_only_to_this_machine(services):
    opened = [(name, p["host_ip"]) for name, s in services.items() for p in s.get("ports", ())]
    assert opened == [("server", "127.0.0.1")]


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda m: m["kind"])
def test_a_manifest_fits_the_schema_of_kubernetes(manifest):
    assert kubernetes_validate.validate(manifest, "1.33", strict=True)


def test_the_pods_run_real_commands_and_mount_what_they_define():
    assert [command_of(pod["containers"][0]["args"]) for pod in PODS] == ["serve", "worker"]
    for pod in PODS:
        mounted = {mount["name"] for mount in pod["containers"][0]["volumeMounts"]}
        assert mounted == {volume["name"] for volume in pod["volumes"]}


def test_the_image_copies_what_exists_and_does_not_run_as_root():
    with (ROOT / "Dockerfile").open("rb") as file:
        steps = [(s["instruction"], s["value"]) for s in DockerfileParser(fileobj=file).structure]
    copies = [value.split()[:-1] for name, value in steps if name == "COPY" and "--" not in value]
    sent = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert [path for paths in copies for path in paths] == sent
    assert all((ROOT / path).exists() for path in sent)
    assert re.fullmatch(r"[1-9]\d*:\d+", dict(steps)["USER"])
    assert command_of(json.loads(dict(steps)["CMD"])) == "serve"


def variables_in(*paths):
    return {name for path in paths for name in re.findall(r"VERIDICT_\w+", path.read_text("utf-8"))}


def test_every_variable_in_a_deployment_file_is_a_setting():
    assert variables_in(ROOT / "Dockerfile", *(ROOT / "deploy").rglob("*.y*ml")) <= VARIABLES


def test_the_manual_names_every_setting():
    assert VARIABLES - variables_in(*(ROOT / "docs").glob("*.md")) == set()
