"""Each of our own checks refuses what it is there for, and passes the remedy."""

import json
import subprocess

import pytest

from benchmarks.harness import ROOT
from tests import needs
from tests.lint import patterns

pytestmark = pytest.mark.slow

SCRIPT = {
    "document.querySelector('a')?.checkVisibility();": False,
    "requestIdleCallback(() => {});": False,
    "window.requestIdleCallback(() => {});": False,
    "URL.parse('x');": False,
    "new Map().keys().toArray();": False,
    "document.body.addEventListener('scrollend', () => {});": False,
    "document.body.closest('a:has(b)');": False,
    r"/\s*x$/.test('');": False,
    "document.body.closest('a:not(b)');": True,
    "[1].findLast(Boolean);": True,
    "({ checkVisibility() {} }).checkVisibility();": True,
}
STYLES = {
    "a { user-select: none; }": False,
    "a::after { content: 'x' / ''; }": False,
    "a:has(b) { color: red; }": False,
    "a { color: light-dark(red, blue); }": False,
    "a { b { color: red; } }": False,
    "@media (scripting: none) { a { color: red; } }": False,
    "a { -webkit-user-select: none; user-select: none; }": True,
    "@supports selector(:has(b)) { a:has(b) { color: red; } }": True,
    "a { grid-area: 1 / 2; color: color-mix(in srgb, red, blue); }": True,
}
PYTHON = {
    r"re.sub(r'\s*(\.\.+|…)\s*', '..', text)": False,
    r"re.fullmatch(r'(?P<word>\w+ ?)*', text)": False,
    r"SPACES = re.compile(r'\s+x'); lambda: SPACES.search(text)": False,
    r"re.search(r'[ ]+  x  # spaces, then x', text, re.VERBOSE)": False,
    r"lambda word: re.search(f'{word}s', text)": False,
    r"TABLE = [re.compile(start + 'x') for start in ('a', 'a+')]": False,
    r"QUICK = [re.compile(start + 'x') for start in 'ab']": True,
    r"DIGITS = re.compile(r'\d+x'); lambda: DIGITS.fullmatch(text)": True,
    r"re.match(r'(?i)\s++x\Z', text)": True,
    r"re.search(r'\s+x', text)  # Short text: one word.": True,
}


@pytest.mark.parametrize(("name", "lines"), [("patch.js", SCRIPT), ("page.css", STYLES)])
def test_eslint(name, lines):
    eslint = needs.package("eslint").parents[1] / "bin/eslint.js"
    flags = ["--format", "json", "--stdin", "--stdin-filename", f"war/ui/static/{name}"]
    done = subprocess.run(
        [needs.program("node"), eslint, *flags],
        cwd=ROOT,
        input="\n".join(lines).encode(),
        capture_output=True,
    )
    refused = {message["line"] for message in json.loads(done.stdout)[0]["messages"]}
    assert {line: number not in refused for number, line in enumerate(lines, 1)} == lines


def test_slow_patterns_in_python():
    needs.package("recheck")
    source, names = "\n".join(PYTHON), {"re": patterns.re, "text": ""}
    exec(source, names)
    refused = {int(fault.split(":")[1]) for fault in patterns.faults([("made up", source, names)])}
    assert {line: number not in refused for number, line in enumerate(PYTHON, 1)} == PYTHON
