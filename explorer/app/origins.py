"""The addresses under which a browser may open the page."""

from urllib.parse import urlsplit

from explorer.errors import InputError

# Bokeh reads an origin with no port as this one, also where it is https.
_UNSTATED_PORT = 80


def host_and_port(host: str, port: int) -> str:
    """As an address bar has them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parse_origin(text: str) -> tuple[str, int | None]:
    """From HOST, HOST:PORT or a pasted address."""
    try:
        parts = urlsplit(text if "//" in text else f"//{text}")
        if parts.hostname:
            return parts.hostname, _UNSTATED_PORT if (parts.scheme, parts.port) == ("https", 443) else parts.port
    except ValueError:
        pass
    raise InputError(f"Cannot read '{text}' as an `origin`. Write it like lecturer.local:5006 or [fd00::1]:5006.")


def allowed_origins(origins: list[tuple[str, int | None]], address: str, port: int) -> set[str]:
    """In Bokeh's spelling. A host with no port may be the server itself, or a proxy in front of it."""
    allowed = {host_and_port(host, port) for host in ("localhost", "127.0.0.1", "::1", address.lower())}
    for host, stated in origins:
        allowed |= {host_and_port(host, one) for one in ([stated] if stated else [port, _UNSTATED_PORT])}
    return allowed | {"*"} if ("*", None) in origins else allowed
