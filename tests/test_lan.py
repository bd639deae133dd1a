"""`war app --lan`, on made-up interfaces. No server is started."""

import asyncio
import io
import os
import runpy
import signal
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import segno
import streamlit

from war import cli, lan
from war.host import startup

HOME = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.23"}


@pytest.fixture
def plug_in(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def interfaces(given, down=()):
        def entry(address):
            return SimpleNamespace(
                family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address
            )

        addresses = {name: list(map(entry, listed.split())) for name, listed in given.items()}
        states = {name: SimpleNamespace(isup=name not in down) for name in given}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return interfaces


@pytest.fixture
def war_app(monkeypatch):
    """Runs the command as far as the server's start-up. Gives its exit code, and where it would listen."""

    async def start():
        async with startup.lifespan(None):
            pass

    def run(*flags):
        options = {"server.port": 8502, "server.baseUrlPath": "", "server.headless": True}

        def serve(*_, **__):
            words = sys.argv[1:]
            options.update((name[2:], value) for name, value in zip(words[2::2], words[3::2], strict=True))
            asyncio.run(start())

        monkeypatch.setattr(runpy, "run_module", serve)
        monkeypatch.setattr(sys, "argv", [])
        monkeypatch.setattr(streamlit, "get_option", options.get)
        return cli.main(["app", *flags]), options.get("server.address")

    for owner, name in [(signal, "signal"), (startup, "prepare"), (startup, "warm_up")]:
        monkeypatch.setattr(owner, name, lambda *_: None)
    return run


@pytest.mark.parametrize(
    ("given", "down", "expected"),
    [
        (HOME, (), "192.168.1.23 172.17.0.1"),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "fe80::1 10.20.0.7"}, (), "10.20.0.7"),
        (
            {"vEthernet (WSL)": "172.20.0.1", "Ethernet": "169.254.3.4", "Wi-Fi": "172.30.0.9"},
            (),
            "172.30.0.9",
        ),
        ({"VMware Network Adapter VMnet8": "192.168.9.1", "Wi-Fi": "10.0.0.9"}, (), "10.0.0.9"),
        ({"eth0": "192.168.0.2", "wlan0": "10.0.0.3"}, ["eth0"], "10.0.0.3"),
    ],
)
def test_the_rooms_network_comes_first(plug_in, given, down, expected):
    plug_in(given, down)
    assert lan.addresses()[: len(expected.split())] == expected.split()


def test_it_prints_the_link_with_its_code_and_says_who_can_open_it(plug_in, war_app, capsys):
    plug_in(HOME)
    assert war_app("--lan", "--server.baseUrlPath", "war") == (0, "0.0.0.0")
    printed = capsys.readouterr().out
    segno.make_qr("http://192.168.1.23:8502/war/").terminal(code := io.StringIO(), compact=True)
    assert f"open http://192.168.1.23:8502/war/\n\n{code.getvalue()}" in printed
    assert "try http://172.17.0.1:8502/war/" in printed
    assert "Anyone on this computer's networks can now open" in printed
    assert os.environ["WAR_ORIGIN"] == "http://192.168.1.23:8502"


def test_a_public_address_is_warned_of_unless_another_is_chosen(plug_in, war_app, capsys):
    plug_in({"eth0": "11.0.0.1", "wlan0": "10.0.0.3"})
    war_app("--lan")
    assert "Anyone on the internet" in capsys.readouterr().out
    assert war_app("--lan", "--server.address=10.0.0.3") == (0, "10.0.0.3")
    assert "internet" not in capsys.readouterr().out


def test_a_log_that_cannot_hold_the_code_still_gets_the_link(plug_in, war_app, monkeypatch):
    plug_in(HOME)
    monkeypatch.setattr(sys, "stdout", log := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    war_app("--lan")
    assert b"http://192.168.1.23:8502/" in log.buffer.getvalue()


@pytest.mark.parametrize(
    ("given", "flags", "message"),
    [
        ({"lo": "127.0.0.1"}, [], "is on no network"),
        (HOME, ["--server.address", "127.0.0.1"], "must be one of: 192.168.1.23, 172.17.0.1."),
    ],
)
def test_it_does_not_start_where_no_phone_could_reach_it(plug_in, war_app, capsys, given, flags, message):
    plug_in(given)
    assert war_app("--lan", *flags) == (2, None)
    assert message in capsys.readouterr().err


def test_without_the_flag_only_this_computer_can_open_it(plug_in, war_app, capsys):
    plug_in(HOME)
    assert war_app() == (0, "127.0.0.1")
    assert "War Lab is at http://127.0.0.1:8502/." in capsys.readouterr().out
    assert "WAR_ORIGIN" not in os.environ
