"""The certificate that lets a phone's browser use its camera. It is made here, and signed by nobody else."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.files.folders import write_whole

FILE_NAME = "certificate.pem"
_LIFE = timedelta(days=397)
"""Browsers refuse one that lives longer."""
_MARGIN = timedelta(days=7)
"""At each end of its life, for a phone whose clock is wrong."""


def certificate_for(address: str, folder: Path) -> Path:
    """A file with the key and the certificate. It is kept while it fits, since a new one brings the warning back."""
    path, now = folder / FILE_NAME, datetime.now(UTC)
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))])
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(content := path.read_bytes())
        if (
            load_pem_private_key(content, None).public_key() == kept.public_key()
            and kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value == names
            and kept.not_valid_before_utc < now < kept.not_valid_after_utc - _MARGIN
        ):
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now - _MARGIN + _LIFE)
        .add_extension(names, critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    write_whole(path, secret + certificate.public_bytes(Encoding.PEM))
    return path
