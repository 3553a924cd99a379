"""The self-signed certificate for the live camera. It is kept, so that each device shows its warning only once."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from arsketch.io.files import atomic_path, user_data

LIFETIME = timedelta(days=800)  # Apple's systems refuse more than 825
MARGIN = timedelta(days=7)  # for devices whose clocks are wrong


def certificate_file(addresses: Sequence[str]) -> Path:
    """A PEM file with the key and its certificate. One that is damaged or about to expire is replaced.

    It outlasts a change of address: a browser warns of a wrong address and an unknown signer with the same page.
    """
    path = user_data() / "certificate.pem"
    if not _is_usable(path):
        with atomic_path(path) as partial:
            partial.chmod(0o600)
            partial.write_bytes(_new_pem(addresses))
    return path


def _is_usable(path: Path) -> bool:
    with suppress(OSError, ValueError, TypeError):
        pem, now = path.read_bytes(), datetime.now(UTC)
        certificate, key = x509.load_pem_x509_certificate(pem), serialization.load_pem_private_key(pem, None)
        is_current = certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - MARGIN
        return is_current and certificate.public_key() == key.public_key()
    return False


def _new_pem(addresses: Sequence[str]) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - MARGIN
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "arsketch")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(one)) for one in addresses]), False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), True)  # it can vouch for no other site
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
