import subprocess
import sys

import pytest

from benchmarks.harness import ROOT

LIST_UNCOMPILED = """
import importlib, pkgutil, runpy
from numba.extending import is_jitted
runpy.run_module("war.runs.warm_up", run_name="__main__")
for package in map(importlib.import_module, ("war.game", "war.runs", "war.analysis")):
    for found in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        for name, value in vars(importlib.import_module(found.name)).items():
            if is_jitted(value) and "nogil" in value.targetoptions:
                print("ready" if value.signatures else f"{found.name}.{name}")
"""


@pytest.mark.slow
def test_the_warm_up_has_a_sample_for_every_kernel_that_python_calls():
    listed = subprocess.check_output([sys.executable, "-c", LIST_UNCOMPILED], cwd=ROOT, text=True)
    assert set(listed.split()) == {"ready"}
