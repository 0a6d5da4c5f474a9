"""Wiring: settings, URLs, the ASGI application and the command line."""

__version__ = "1.4.0"
