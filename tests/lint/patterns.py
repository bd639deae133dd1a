"""Finds the regular expressions in our Python that some text makes slow: `python -m tests.lint.patterns`.

Each goes to recheck, the analyser that ESLint uses for the scripts' patterns. One that only ever reads short
text may stay, with a comment on its line or the one above: `# Short text:`, and what limits it.
"""

import ast
import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXCUSE = "# Short text:"
# How each function holds its pattern to the text. One that searches tries again from every place.
FRAMES = {"fullmatch": "^(?:{})$", "match": "^(?:{})"} | dict.fromkeys(
    ["search", "findall", "finditer", "split", "sub", "subn"], "{}"
)
# Escapes and classes come first, so that nothing inside them is taken for what follows.
PARTS = re.compile(
    r"(?P<kept>\\[^AZ]|\[\^?\]?(?:\\.|[^]\\])*\])|(?P<spacing>\s|#.*)"
    r"|\\[AZ]|\(\?P<\w+>|\(\?>|\(\?[aimsx]+[:)]|[*+?}]\+"
)


def for_javascript(pattern):
    """The pattern in recheck's dialect. What is possessive or atomic becomes plain, so no quicker."""

    def respell(part):
        text = part[0]
        if part["kept"] or (part["spacing"] and text[0] != "#" and not pattern.flags & re.VERBOSE):
            return text
        if part["spacing"]:
            return "" if pattern.flags & re.VERBOSE else "#" + PARTS.sub(respell, text[1:])
        if text.startswith("("):
            return "" if text.endswith(")") else "(" if text.startswith("(?P") else "(?:"
        return {r"\A": "^", r"\Z": "$"}.get(text, text[0])

    source = pattern.pattern
    return PARTS.sub(respell, source if isinstance(source, str) else source.decode("latin-1"))


def uses(source, names):
    """(line, compiled pattern, function) for each use in a module whose globals are `names`."""

    def value(node):
        return eval(ast.unparse(node), names)

    def compiled(call):
        flags = [node for node in (*call.args[1:], *(word.value for word in call.keywords)) if is_flag(node)]
        try:
            return re.compile(value(call.args[0]), *map(value, flags))
        except NameError:
            return None

    def is_flag(node):
        return re.fullmatch(r"re\.[A-Z]+(?: \| re\.[A-Z]+)*", ast.unparse(node))

    def table_around(call):
        """What a loop has compiled into one of the module's constants."""
        for node in tree.body:
            if isinstance(node, ast.Assign) and node.lineno <= call.lineno <= node.end_lineno:
                table = value(node.targets[0])
                entries = table if isinstance(table, list | tuple | dict) else []
                yield from (entry for entry in entries if isinstance(entry, re.Pattern))

    tree = ast.parse(source)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    calls = [call for call in calls if isinstance(call.func, ast.Attribute)]
    named = [(ast.unparse(call.func.value), call.func.attr, call) for call in calls]
    for owner, function, call in named:
        if owner == "re" and function in FRAMES:
            yield call.lineno, compiled(call), function
        elif owner == "re" and function == "compile":
            for pattern in list(table_around(call)) or [compiled(call)]:
                seen = {how for name, how, _ in named if how in FRAMES and names.get(name, "") == pattern}
                yield from ((call.lineno, pattern, how) for how in seen or {"search"})


def faults(modules):
    """A line for each slow pattern in these (name, source, globals)."""
    places, asked = [], []
    for name, source, names in modules:
        lines = ["", *source.splitlines()]
        for line, pattern, function in uses(source, names):
            if EXCUSE in lines[line - 1] + lines[line]:
                continue
            if pattern is None:
                yield f"{name}:{line}: Only a pattern built from the module's constants can be checked."
                continue
            flags = "".join(letter for letter in "ims" if pattern.flags & getattr(re, letter.upper()))
            places.append(f"{name}:{line}")
            asked.append((FRAMES[function].format(for_javascript(pattern)), flags))
    recheck = ["node", Path(__file__).with_name("recheck.js")]
    verdicts = json.loads(subprocess.check_output(recheck, input=json.dumps(asked), text=True))
    yield from (f"{place}: {verdict}" for place, verdict in zip(places, verdicts, strict=True) if verdict)


def our_modules():
    for path in sorted([*ROOT.glob("war/**/*.py"), *ROOT.glob("pages/*.py")]):
        source, relative = path.read_text(encoding="utf-8"), path.relative_to(ROOT)
        if re.search("^ *(import re$|from re import)", source, re.MULTILINE):
            yield relative, source, vars(importlib.import_module(".".join(relative.with_suffix("").parts)))


if __name__ == "__main__":
    sys.exit("\n".join(faults(our_modules())) or None)
