"""The web client's pages and files."""

from ..feature import Preview
from .routes import Previewer, site_router

__all__ = ["Preview", "Previewer", "site_router"]
