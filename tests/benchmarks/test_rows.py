"""`python -m benchmarks.everything` leaves nothing out."""

from importlib import import_module
from unittest import mock

import typer

import arsketch
from arsketch import retrieval
from arsketch.cli import app
from arsketch.frontends.web import server
from arsketch.frontends.web.transport.guard import Site
from benchmarks.everything import inputs
from benchmarks.everything.rows import CALLS, COMMANDS, REQUESTS


def names_under(group):
    for name, command in group.commands.items():
        yield from (f"{name} {inner}" for inner in names_under(command)) if hasattr(command, "commands") else [name]


def test_every_command_is_timed():
    commands = set(names_under(typer.main.get_command(app)))
    assert {"run", "lab study", "models render"} <= commands
    assert commands <= {row.name.split("`")[1] for row in COMMANDS}


def test_every_endpoint_is_timed():
    with mock.patch.object(server, "Guard", lambda app, *_: app):
        paths = {route.path for route in server.make_app(mock.Mock(), Site("127.0.0.1", 0)).routes}
    assert paths == {path for row in REQUESTS for path in row.entries.split()}


def test_every_name_of_the_api_is_timed():
    names = {*arsketch.__all__, *(name for name in retrieval.__all__ if name.islower())} - {"ArsketchError"}
    assert names <= {entry for row in CALLS for entry in row.entries.split()}


def test_every_row_has_its_inputs_and_its_function():
    assert {name for row in [*COMMANDS, *REQUESTS, *CALLS] for name in row.inputs} <= set(vars(inputs))
    assert all(hasattr(import_module(row.module), row.function) for row in [*REQUESTS, *CALLS])
