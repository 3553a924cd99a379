import asyncio
import socket
import ssl
import sys
from datetime import timedelta
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from starlette.responses import Response

from arsketch.errors import ArsketchError
from arsketch.frontends.web.limits import MAX_REQUESTS_PER_S
from arsketch.frontends.web.transport import certificate, guard, network
from arsketch.frontends.web.transport.guard import Guard, Site

ADDRESS = "192.0.2.7:8770"  # only a name here: these requests go straight to the middleware


def statuses(*requests):
    """Each request is the sender's address, a path and headers."""
    guarded = Guard(Response(), Site("192.0.2.7", 8770, "secret"), lambda _, error: Response(None, error.status_code))

    async def send_all():
        found = []
        for sender, path, headers in requests:
            transport = httpx.ASGITransport(guarded, client=(sender, 1))
            request = httpx.Request("POST", f"http://{ADDRESS}{path}", headers=headers)
            found.append((await transport.handle_async_request(request)).status_code)
        return found

    return asyncio.run(send_all())


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/?token=secret", {}, 200),
        ("/?token=secret", {"Origin": f"http://{ADDRESS}"}, 200),
        ("/?token=secret", {"Host": "localhost:8770"}, 200),
        ("/static/secret/main.js", {}, 200),
        ("/", {}, 403),
        ("/?token=sécret", {}, 403),
        ("/static/main.js?token=secret", {}, 403),
        ("/?token=secret", {"Host": "rebound.example:8770", "Origin": "http://rebound.example:8770"}, 400),
        ("/?token=secret", {"Host": "localhost.example"}, 400),
        ("/?token=secret", {"Origin": "http://other.example"}, 403),
        ("/?token=secret", {"Origin": "http://192.0.2.7:9"}, 403),
        ("/?token=secret", {"Origin": "null"}, 403),
    ],
)
def test_who_is_let_in(path, headers, status):
    assert statuses(("tablet", path, headers)) == [status]


def test_only_the_device_that_floods_is_refused(monkeypatch):
    monkeypatch.setattr(guard, "time", SimpleNamespace(monotonic=lambda: 5.0))
    flood = [("tablet", "/?token=secret", {})] * (MAX_REQUESTS_PER_S + 1)
    assert statuses(*flood, ("phone", "/?token=secret", {}))[-3:] == [200, 429, 200]


def test_the_room_s_network_comes_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.5", "172.17.0.1"]
    del adapters[1:]
    with pytest.raises(ArsketchError, match="no network"):
        network.lan_addresses()


def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    with socket.create_server((network.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(ArsketchError, match=f"port {port}.*--port"):
            network.listen(network.LOOPBACK, port)
        with network.listen_preferably(network.LOOPBACK, port) as other:
            assert other.getsockname()[1] != port


def test_the_certificate_is_private_and_kept_until_it_is_damaged_or_old(monkeypatch):
    path = certificate.certificate_file(["192.0.2.7"])
    first = path.read_bytes()
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0
    assert certificate.certificate_file(["192.0.2.8"]).read_bytes() == first
    path.write_bytes(first[:-200])
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "LIFETIME", timedelta(days=8))
        short_lived = certificate.certificate_file(["192.0.2.7"]).read_bytes()
    assert len({first, first[:-200], short_lived, certificate.certificate_file(["192.0.2.7"]).read_bytes()}) == 4
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
