"""Starts the server, asks for one path and stops it: `python -m benchmarks.everything.served serve PATH [OPTION]…`."""

import sys

from benchmarks.web_clients import running_server

if __name__ == "__main__":
    _, _, path, *options = sys.argv
    with running_server(*options) as server, server.client() as client:
        client.get(path).raise_for_status()
