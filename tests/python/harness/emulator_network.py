"""What a remote warehouse adds: a delay for each request, and statements that hang or outlive their client.

`select 'hold: PATTERN'` makes the next statement that matches wait, until `select 'resume'` or until it is cancelled.
"""

import asyncio
import itertools
import json
import re
import threading

from fakesnow.server import app, login_request, sessions, to_conn, to_token
from snowflake.connector.errors import ProgrammingError
from starlette.responses import JSONResponse
from starlette.routing import Route

LONGEST_HOLD_SECONDS = 120
session_ids = itertools.count(1001)
patterns, holds = [], []


class Hold:
    def __init__(self, session_id):
        self.session_id, self.ended, self.is_cancelled = session_id, threading.Event(), False


def end_holds(cancelled_session=None):
    for hold in [hold for hold in holds if cancelled_session in (None, hold.session_id)]:
        hold.is_cancelled = cancelled_session is not None
        hold.ended.set()


def obeys(text):
    """Carries out a statement that controls others, and says whether it was one."""
    if found := re.fullmatch(r"select 'hold: (.*)'", text, re.DOTALL):
        patterns.append(found[1])
    elif found := re.match(r"select system\$cancel_all_queries\((\d+)\)", text):
        end_holds(int(found[1]))
    elif found := text == "select 'resume'":
        patterns.clear()
        end_holds()
    return bool(found)


def wait_if_held(connection, text):
    if pattern := next((pattern for pattern in patterns if re.search(pattern, text, re.DOTALL)), None):
        patterns.remove(pattern)
        holds.append(hold := Hold(connection.emulated_id))
        hold.ended.wait(LONGEST_HOLD_SECONDS)
        holds.remove(hold)
        if hold.is_cancelled:
            raise ProgrammingError(msg="SQL execution canceled", errno=604, sqlstate="57014")


def held_count():
    return len(holds)


async def login(request):
    """Stock gives a session no ID."""
    reply = json.loads((await login_request(request)).body)
    reply["data"]["sessionId"] = sessions[reply["data"]["token"]].emulated_id = next(session_ids)
    return JSONResponse(reply)


async def abort(request):
    end_holds(to_conn(to_token(request)).emulated_id)
    return JSONResponse({"success": True})


def delayed_app(seconds):
    app.router.routes[:0] = [
        Route("/session/v1/login-request", login, methods=["POST"]),
        Route("/queries/v1/abort-request", abort, methods=["POST"]),
    ]

    async def delayed(scope, receive, send):
        await asyncio.sleep(seconds)
        await app(scope, receive, send)

    return delayed
