"""Writes docs/commands.md from the commands' own help. `make docs` runs it."""

from collections import Counter
from pathlib import Path

import typer

from robopref.cli.app import app

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
PROGRAM = typer.main.get_command(app)
OPENING = """\
# Commands

This page is made from `robopref COMMAND --help` by `make docs`. A command exits with 0 when done, \
1 on bad input or a failed check, 2 on wrong usage, and 130 after Ctrl-C.

Several commands take these options:
"""


def name_of(argument):
    return argument.metavar or argument.name.upper()


def line_of(parameter):
    spelling, told = parameter.get_help_record(typer.Context(PROGRAM))
    if parameter.param_type_name == "argument":
        spelling = name_of(parameter)
    return f"- `{spelling}`: {' '.join(told.split())}"


def reference():
    commands = dict(sorted(PROGRAM.commands.items()))
    options = {
        name: [p for p in command.params if p.param_type_name == "option"]
        for name, command in commands.items()
    }
    uses = Counter(line_of(option) for own in options.values() for option in own)
    # A name that has several meanings is shared only in its commonest.
    by_name = {line.split(":")[0]: line for line, n in reversed(uses.most_common()) if n > 1}
    common = sorted(by_name.values())
    lines = [OPENING, *common]
    for name, command in commands.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        usage = " ".join(["robopref", name, *map(name_of, arguments)])
        shared = [f"`{p.opts[0]}`" for p in options[name] if line_of(p) in common]
        also = f" It takes {', '.join(shared)}." if shared else ""
        lines += ["", f"## {name}", "", f"`{usage}`: {' '.join(command.help.split())}{also}"]
        own = [line_of(p) for p in command.params if p.help and line_of(p) not in common]
        lines += ["", *own] if own else []
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
