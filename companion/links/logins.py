"""The user and password in an address."""

from urllib.parse import unquote


def unescaped(typed: str) -> str:
    """`%40` is an @. Escapes that spell no text, as in `50%discount` or `100%ff`, were never meant as escapes."""
    try:
        return unquote(typed, errors="strict")
    except UnicodeError:
        return typed
