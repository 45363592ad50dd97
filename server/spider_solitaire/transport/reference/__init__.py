"""The API's reference: the OpenAPI and AsyncAPI documents, and the page that shows them."""

from .asyncapi import asyncapi_document
from .openapi import openapi_document
from .routes import reference_router

__all__ = ["asyncapi_document", "openapi_document", "reference_router"]
