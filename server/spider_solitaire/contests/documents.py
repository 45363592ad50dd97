"""A contest is stored as one JSON document, replaced only if its revision is unchanged."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import BaseModel

from ..protocol.errors import Refusal
from ..runtime.identifiers import is_id
from ..storage import Conflict, Sql, Store

_TRIES = 20


class Document(BaseModel):
    """Each change makes the next revision."""

    id: str
    revision: int = 0
    created_at: int


D = TypeVar("D", bound=Document)
# What an edit asks to have stored together with the document, or not at all.
A = TypeVar("A")


def replace_row(sql: Sql, table: str, document: Document, **columns: object) -> None:
    """Store the next revision, with the columns that queries look at."""
    columns |= {"revision": document.revision, "document": document.model_dump_json()}
    assignments = ", ".join(f"{name} = ?" for name in columns)
    statement = f"UPDATE {table} SET {assignments} WHERE id = ? AND revision = ?"
    if not sql.execute(statement, *columns.values(), document.id, document.revision - 1):
        raise Conflict("the document changed meanwhile")


class Documents(ABC, Generic[D, A]):
    """Loads the documents of one kind of contest, and changes them safely beside other nodes."""

    noun: str

    def __init__(self, store: Store) -> None:
        self._store = store

    @abstractmethod
    def _read(self, sql: Sql, document_id: str, /) -> D | None: ...

    @abstractmethod
    def _write(self, sql: Sql, document: D, additions: A | None, /) -> None:
        """Calls `replace_row`."""

    @abstractmethod
    async def _after_change(self, document: D, /) -> None: ...

    async def _before_edit(self, document: D, /) -> None:
        return None

    def not_found(self) -> Refusal:
        return Refusal("not_found", f"There is no such {self.noun}. Check the link.")

    async def load(self, document_id: str) -> D:
        document = await self._store.read(self._read, document_id) if is_id(document_id) else None
        if document is None:
            raise self.not_found()
        return document

    async def change(self, document_id: str, edit: Callable[[D], A | None]) -> D:
        """`edit` changes the document in place, or refuses. It runs again after a conflict."""
        tries_left = _TRIES
        while True:
            before = await self.load(document_id)
            document = before.model_copy(deep=True)
            await self._before_edit(document)
            additions = edit(document)
            if document == before:
                return document
            document.revision += 1
            try:
                await self._store.write(self._write, document, additions)
            except Conflict:
                if not (tries_left := tries_left - 1):
                    raise
            else:
                await self._after_change(document)
                return document
