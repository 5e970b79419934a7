"""The LMS sites that a course has registered, and the key with which it signs what it sends them."""

from collections.abc import Sequence
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from re import fullmatch
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from grader import files
from grader.errors import Place, UserError

PLATFORMS_FILE, KEY_FILE = "lti-platforms.json", "lti-key.pem"
LOGIN_PATH, LAUNCH_PATH, CHOOSE_PATH, KEYS_PATH = "/lti/login", "/lti/launch", "/lti/choose", "/lti/keys"


class LmsPlatform(BaseModel):
    """One LMS site, as it knows this tool. `sites` are the addresses of its pages, where the issuer is not one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    issuer: str
    client_id: str
    deployments: tuple[str, ...]
    auth_url: str
    token_url: str
    keys_url: str
    sites: tuple[str, ...] = ()
    token_audience: str = ""

    @property
    def key(self) -> str:
        """An id for this registration."""
        return files.fingerprint(self.issuer.encode(), self.client_id.encode())

    @property
    def page_origins(self) -> set[str]:
        """The origins that may frame our pages."""
        return {origin_of(url) for url in self.sites or [self.issuer]} - {""}

    def may_be_called_at(self, url: str) -> bool:
        own = {*self.page_origins, *map(origin_of, (self.auth_url, self.token_url, self.keys_url))} - {""}
        return origin_of(url) in own


_PLATFORMS = TypeAdapter(list[LmsPlatform])


def origin_of(url: str) -> str:
    """The scheme, host and port of a web address. It is empty for anything that parsers could read differently."""
    found = fullmatch(r"(?ai)(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?([/?#]\S*)?", url)
    if not found:
        return ""
    scheme, host, port = found[1].lower(), found[2].lower(), found[3]
    return f"{scheme}://{host}" + ("" if port in (None, {"http": "80", "https": "443"}[scheme]) else f":{port}")


def check_address(url: str) -> None:
    """Refuse an address that is malformed, or that would carry grades and sign-ins over a network in the clear."""
    if not (origin := origin_of(url)):
        raise UserError(f"'{url}' is not a web address. Write it as https://lms.example.org.")
    if origin.startswith("http:") and not _is_loopback(urlsplit(origin).hostname or ""):
        raise UserError(f"'{url}' is plain HTTP, which others can read and forge. Give its https address.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_platforms(private: Path) -> list[LmsPlatform]:
    """The platforms registered in a course's private folder."""
    if not (path := private / PLATFORMS_FILE).is_file():
        return []
    try:
        return _PLATFORMS.validate_json(files.decode(files.read_bytes(path, files.MEGABYTE)))
    except ValidationError as error:
        raise UserError("is damaged. Delete it, and run `betahat lti register` again.", Place(path)) from error


def write_platforms(private: Path, platforms: Sequence[LmsPlatform]) -> None:
    files.write(private / PLATFORMS_FILE, _PLATFORMS.dump_json([*platforms], indent=2), durable=True, mode=0o600)


def require_extra() -> None:
    if not find_spec("pylti1p3"):
        raise UserError('LTI needs the extra `lti`. In betahat\'s folder: pip install ".[lti]"')


def make_key(private: Path) -> None:
    """Make the course's signing key, unless it has one."""
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    if not (path := private / KEY_FILE).exists():
        private.mkdir(mode=0o700, exist_ok=True)
        files.write(private / ".gitignore", "*\n")
        key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        files.write(
            path, key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()), durable=True, mode=0o600
        )
