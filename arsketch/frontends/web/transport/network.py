"""This computer's addresses, and the sockets that the server listens on."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from arsketch.errors import ArsketchError

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8770

# Containers, virtual machines and VPNs have addresses that a tablet in the room cannot reach.
_VIRTUAL = re.compile(r"docker|^br-|veth|virbr|vmnet|vmware|vbox|virtual|hyper-v|^u?tun|^tap|^wg|tailscale|vpn", re.I)


def lan_addresses() -> list[str]:
    """Those that another device may reach this computer at, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((bool(_VIRTUAL.search(adapter.nice_name)), not address.is_private, str(address)))
    if not ranked:
        raise ArsketchError("This computer is on no network. Join the devices' Wi-Fi, or leave out --lan.")
    return [address for *_, address in sorted(ranked, key=lambda rank: rank[:2])]


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = error.strerror.partition(" (")[0] if error.strerror else error
        raise ArsketchError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error
    # Connections inherit this. Without it, an answer's body waits up to 40 ms for its header to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def listen_preferably(host: str, port: int) -> socket.socket:
    """On another port if that one is taken."""
    with suppress(ArsketchError, OverflowError):
        return listen(host, port)
    return listen(host, 0)
