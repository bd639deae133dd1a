"""What `war/host/private.py` takes for granted, each under its name."""

import logging
import socket
import threading
from types import SimpleNamespace

import pytest
from streamlit import net_util, runtime
from streamlit.components.v1 import component_registry
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import runtime_util
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionManager
from streamlit.testing.v1 import AppTest
from streamlit.web.server import server_util

from war.host import private


def test_session_name():
    script = "import streamlit as st; from war.host import private; st.text(private.session_name())"
    assert AppTest.from_string(script, default_timeout=60).run().text[0].value == "test session id"
    assert private.session_name() == ""


def test_is_present(monkeypatch):
    sessions = SimpleNamespace(get_active_session_info={"here": object()}.get)
    sessions.is_active_session = lambda name: SessionManager.is_active_session(sessions, name)
    server = object.__new__(runtime.Runtime)
    server._session_mgr = sessions
    monkeypatch.setattr(runtime.Runtime, "_instance", server)
    assert (private.is_present("here"), private.is_present("gone")) == (True, False)


def test_static_folder_and_entry_script():
    script = (private.static_folder() / private.entry_script()).read_text(encoding="utf-8")
    assert "_stcore/stream" in script


def test_folder_address_and_serve_folder(monkeypatch, tmp_path):
    declared = []
    monkeypatch.setattr(component_registry, "CustomComponent", lambda **given: declared.append(given))
    private.serve_folder("ours", tmp_path)
    assert [f"component/{given['name']}" for given in declared] == [private.folder_address("ours")]


def test_quieten_log(caplog, monkeypatch):
    logger = logging.getLogger(get_script_run_ctx.__module__)
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    monkeypatch.setattr(logger, "filters", [])
    private.quieten_log()
    for name in ("war-thread", "another"):
        (thread := threading.Thread(target=get_script_run_ctx, name=name)).start()
        thread.join()
    assert {record.threadName for record in caplog.records} == {"another"}


def test_limit_only_incoming_messages(monkeypatch):
    """`test_room.py` tries the other direction, on a real server."""
    reply = ForwardMsg()
    reply.delta.new_element.text.body = "a" * 2_000_000
    monkeypatch.setattr(runtime_util, "_max_message_size_bytes", 1_000_000)
    private.limit_only_incoming_messages()
    assert len(runtime_util.serialize_forward_msg(reply)) > 2_000_000


def test_look_up_no_address(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("An address was looked up."))
    monkeypatch.setattr(socket, "socket", lambda *_: pytest.fail("A socket was opened."))
    private.look_up_no_address()
    assert not server_util.is_url_from_allowed_origins("http://another.test")
