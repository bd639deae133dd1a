"""The Dockerfile, the workflow and the citation. No Docker engine is needed: the steps are run one by one."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import war
from benchmarks import harness
from benchmarks.harness import ROOT
from benchmarks.visitor import visiting
from tests import needs


@pytest.mark.parametrize(
    "command",
    ["hadolint Dockerfile", "actionlint .github/workflows/checks.yml", "cffconvert --validate"],
)
def test_its_own_linter_passes_each_file(command):
    program, *words = command.split()
    done = subprocess.run([needs.program(program), *words], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_citation_names_this_version():
    assert f"version: {war.__version__}" in (ROOT / "CITATION.cff").read_text().splitlines()


def copy_context(folder):
    """What `.dockerignore` lets through."""
    everything, *wanted, caches = (ROOT / ".dockerignore").read_text().split()
    assert (everything, caches) == ("*", "**/__pycache__")
    for name in (line.removeprefix("!") for line in wanted):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder / name)


def build(context, folder):
    """Follow the Dockerfile in `folder`, with this Python as its base. Gives its ENV and other lines."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
    environment, others = {"PATH": path, "HOME": str(folder), "PIP_NO_INDEX": "1"}, {}
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "").replace("/app", str(folder))
    for line in text.splitlines():
        match line.split(maxsplit=1):
            case ["WORKDIR", name]:
                Path(name).mkdir()
            case ["COPY", words]:
                subprocess.run(["cp", "-R", *words.split()[:-1], folder], cwd=context, check=True)
            case ["ENV", pairs]:
                environment |= dict(pair.split("=") for pair in shlex.split(pairs))
            case ["RUN", command]:
                subprocess.run(command, shell=True, cwd=folder, env=environment, check=True)
            case [instruction, rest]:
                others[instruction] = rest
    return environment, others


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="The image is for Linux.")
def test_the_images_steps_give_a_server_that_needs_no_privilege_and_compiles_nothing(tmp_path):
    copy_context(context := tmp_path / "context")
    environment, image = build(context, folder := tmp_path / "app")
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    # Root becomes the image's user in a namespace, from which it can still reach a Python under /root.
    user = [] if os.getuid() else [needs.program("unshare"), "--user", f"--map-user={image['USER']}"]
    assert subprocess.run([*user, "touch", folder / "file"], capture_output=True).returncode

    port, log = harness.free_port(), tmp_path / "log"
    environment |= {"PORT": str(port), "STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    environment |= {"NUMBA_DEBUG_CACHE": "1", "PYTHONUNBUFFERED": "1"}
    check = [*user, *json.loads(image["HEALTHCHECK"].removeprefix("CMD"))]

    def healthy():
        return subprocess.run(check, env=environment, capture_output=True).returncode == 0

    async def answer(link):
        async with visiting(f"http://127.0.0.1:{port}") as visitor:
            await visitor.open(link)
            return visitor.answer

    assert not healthy()
    with log.open("w") as out:
        server = subprocess.Popen([*user, *json.loads(image["CMD"])], cwd=folder, env=environment, stdout=out)
    try:
        while not healthy():
            assert server.poll() is None
        assert "game" in asyncio.run(answer("?players=3&games=1000"))
        server.terminate()  # As `docker stop` does.
        assert server.wait(60) == 0
    finally:
        server.kill()
    loaded = [line for line in log.read_text().splitlines() if "data loaded" in line]
    assert any("many_seats" in line for line in loaded)
