"""Sends DDL on the profile's `threads` connections, and stops them all when the run stops."""

import contextvars
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from outstage.errors import MacroError
from outstage.run.types import Attempt

if TYPE_CHECKING:
    from outstage.run.session import Run

Result = TypeVar("Result")
Send = Callable[[list[str]], object]
SECONDS_BETWEEN_CANCELS = 2


class Senders:
    """For one list of actions: only a session that opens after a snapshot is written is sure to see its rows."""

    def __init__(self, run: "Run", row_count: int) -> None:
        self._api, self._session = run.api, run.session
        self._warehouse, self._interrupts = run.session.project.connections, run.session.interrupts
        self.count = max(1, min(self._warehouse.threads, row_count))
        self._pool = ThreadPoolExecutor(self.count)
        self._connections: list[Any] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()
        self._busy_ids: set[int] = set()

    def send_all(self, send: Send, scripts: Sequence[Sequence[str]]) -> list[Attempt | None]:
        """Each script's statements go in order. One that an interrupt cut short has no outcome."""
        outcomes: list[Attempt | None] = [None] * len(scripts)
        futures: list[Future[None]] = []

        def send_here(index: int) -> None:
            outcomes[index] = self._send(send, scripts[index])

        try:
            if not self._connections and min(self.count, len(scripts)) > 1:
                self._open()
            if self._connections:
                futures.extend(self._submit(self._on_a_connection, send_here, index) for index in range(len(scripts)))
                for future in futures:
                    future.result()
            else:
                for index in range(len(scripts)):
                    send_here(index)
            self._session.tenure.check_deadline()
        except KeyboardInterrupt:
            self._interrupts.note()
            self._cancel(futures)
        if self._session.tenure.is_lost:  # The state may be another run's by now, so nothing is recorded.
            raise KeyboardInterrupt
        return outcomes

    def stop_if_interrupted(self) -> None:
        self._interrupts.check()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        is_settled = not self._busy_ids
        for connection in self._connections:
            self._warehouse.close(connection)
        if self._connections and is_settled and not self._session.tenure.is_lost:
            self._session.tenure.list_sessions()

    def _submit(self, work: Callable[..., Result], *arguments: object) -> Future[Result]:
        # dbt keeps its invocation in context variables, which a new thread lacks.
        return self._pool.submit(contextvars.copy_context().run, work, *arguments)

    def _open(self) -> None:
        """Taking access away must not wait for a sign-in, so it makes do with the connections that open."""
        wait([self._submit(self._add_connection) for _ in range(self.count)])
        self.count = len(self._connections) or 1
        if self._connections:
            self._session.tenure.list_sessions([self._warehouse.session_id(each) for each in self._connections])

    def _add_connection(self) -> None:
        connection = self._warehouse.open_further()
        with ExitStack() as on_failure:
            on_failure.callback(self._warehouse.close, connection)
            with self._warehouse.using(connection):
                self._api.begin_session()
            on_failure.pop_all()
        self._connections.append(connection)
        self._idle.put(connection)

    def _on_a_connection(self, send_here: Callable[[int], None], index: int) -> None:
        connection = self._idle.get()
        session_id = self._warehouse.session_id(connection)
        self._busy_ids.add(session_id)
        try:
            with self._warehouse.using(connection):
                send_here(index)
        finally:
            self._busy_ids.discard(session_id)
            self._idle.put(connection)

    def _send(self, send: Send, script: Sequence[str]) -> Attempt | None:
        for statement in script:
            self._session.tenure.check_deadline()
            if self._interrupts.is_stopping:
                return None
            try:
                send([statement])
            except Exception as error:
                return (
                    None
                    if self._interrupts.is_stopping
                    else Attempt(result=None, error=self._session.project.explained(error))
                )
        return Attempt(result=None, error=None)

    def _cancel(self, futures: Sequence[Future[None]]) -> None:
        """Repeats until all have ended, since a statement may be on its way as its session is cancelled."""
        running = {future for future in futures if not future.cancel()}
        while running := {future for future in running if not future.done()}:
            for session_id in self._busy_ids.copy():
                with suppress(MacroError):
                    self._api.cancel_queries(session_id)
            wait(running, SECONDS_BETWEEN_CANCELS)
