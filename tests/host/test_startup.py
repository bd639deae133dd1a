import os
import signal
import subprocess
import sys

import pytest

from benchmarks.harness import ROOT, server
from war.host import startup


@pytest.mark.parametrize(
    ("address", "opened"),
    [
        ("127.0.0.1", "http://127.0.0.1:8501/war/"),
        ("0.0.0.0", "http://localhost:8501/war/"),
        ("::1", "http://[::1]:8501/war/"),
    ],
)
def test_the_address_that_the_hosts_own_browser_opens(options, address, opened):
    options |= {"server.address": address, "server.baseUrlPath": "war"}
    assert startup.own_address() == opened


@pytest.mark.slow
def test_the_warm_up_leaves_explore_ready_and_importing_changes_nothing():
    script = """
import sys
interval = sys.getswitchinterval()
import app
from war.host import startup
from war.ui import live, pages, protocol, settings
assert sys.getswitchinterval() == interval
startup.PAUSE_SECONDS = 0
startup.warm_up()
run = settings.Settings(protocol.Request("explore", "")).run
print(live.SCHEDULER.watch("first visitor", [run]).played)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "100000\n"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals.")
def test_ctrl_c_during_the_warm_up_stops_the_server_quietly(capfd):
    with server() as (_, process):
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert not {"Traceback", "Aborted!", "warm"} & set(capfd.readouterr().err.split())
