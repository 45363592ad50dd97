"""The web client's pages and files, and the pages that read without a script."""

from ..feature import Preview
from .routes import Previewer, Site
from .texts import Facts

__all__ = ["Facts", "Preview", "Previewer", "Site"]
