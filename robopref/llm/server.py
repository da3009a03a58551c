"""One request to an OpenAI-compatible server, with its outcome as a line of Batch output."""

import ipaddress
import json
import os
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2
import openai

from robopref.errors import RoboprefError
from robopref.ingest.problems import shown
from robopref.ingest.replies.completions import FAILED, REQUEST_HASH, reply_of, status_of
from robopref.ingest.replies.sent import hash_of
from robopref.llm.sizes import cut_prompt

Record = dict[str, Any]
KEY = "OPENAI_API_KEY"
_ADDRESS = "Check --url, which usually ends in /v1, and that the server is running."
_MODEL = "Check the model's name, and write the requests again with another --model."
_NO_SUCH_MODEL = re.compile(
    r"model.?not.?found|(invalid|unknown|no such|not a valid) model|pinned to"
    r"|model\b.{0,200}(not exist|not found)",
    re.IGNORECASE,
)
# Gemini and Anthropic send these as a 400.
_BAD_KEY = re.compile(
    r"API_KEY_INVALID|API key (not valid|not found|expired)|pass a valid API key"
    r"|(incorrect|invalid)[ _](x-)?api[ _-]key",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|credits?|balance)|credit balance is too low"
    r"|reached your specified .{0,20}usage limits",
    re.IGNORECASE,
)
_UNSUPPORTED = re.compile(r"unsupported[ _](parameter|value)", re.IGNORECASE)
# A shorter key, such as `none`, is a word that a model may use.
_SHORTEST_SECRET = 12


class Attempt(NamedTuple):
    record: Record
    #: Whether it failed in a way that may pass.
    is_worth_retrying: bool
    #: The seconds for which the server asked to be left alone.
    pause: float | None
    #: Why no more should be sent, once this record is stored.
    stop: str | None = None


class NoConnection(RoboprefError):
    """The request never reached the server."""


class Server:
    def __init__(self, url: str, timeout: float) -> None:
        self.url, self.has_answered = url, False
        self._key = os.environ.get(KEY, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise RoboprefError(f"{KEY} has a character that no key has. Set it again.")
        self._client = openai.AsyncOpenAI(
            base_url=url,
            api_key=self._key or "none",
            # The client would resend unsaid, and go on doing so after Ctrl-C.
            max_retries=0,
            timeout=openai.Timeout(timeout, connect=min(timeout, 5)),
            # A redirect, or a proxy for a local server, would take the prompts somewhere unasked.
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False, trust_env=not _is_local(_host(url))
            ),
        )

    async def close(self) -> None:
        await self._client.close()

    async def send(self, request: Record) -> Attempt:
        """Raises where the key, the model or the address is wrong, so that no request can pass."""
        body, pause = request["body"], None
        record: Record = {"custom_id": request["custom_id"], "response": None, "error": None}
        record[REQUEST_HASH] = hash_of(request)
        try:
            # `chat.completions.create` would spend most of the time on checking types.
            sent = await self._client.post(
                "/chat/completions",
                cast_to=httpx2.Response,
                body=body,
                options={"headers": {} if self._key else {"Authorization": openai.omit}},
            )
            record["response"], pause = _response(sent), _pause(sent)
        except openai.APIStatusError as error:
            record["response"], pause = _response(error.response), _pause(error.response)
        except openai.APIConnectionError as error:
            cause = self._hidden(str(error.__cause__ or "") or error.message)
            if isinstance(
                error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError
            ):
                raise NoConnection(f"{self.url}: no connection ({cause}).\n{_ADDRESS}") from None
            record["error"] = {"code": "no_response", "message": cause}
        reply, status = reply_of(record), status_of(record)
        has_failed = reply.fault == FAILED
        if status and (not reply.is_from_model or len(self._key) >= _SHORTEST_SECRET):
            record["response"]["body"] = self._hidden(record["response"]["body"])
        if status and has_failed:
            self._stop_if_hopeless(record, status, body)
        if reply.is_from_model and (cut := cut_prompt(body, reply.tokens_in)):
            record["error"] = {"code": "prompt_cut", "message": cut}
            fix = "Give the server a longer context, for Ollama with OLLAMA_CONTEXT_LENGTH."
            return Attempt(record, False, None, f"{self.url}: {cut}.\n{fix}")
        self.has_answered |= not has_failed
        may_pass = status is None or status in (200, 408, 409, 429) or status >= 500
        return Attempt(record, has_failed and may_pass, pause)

    def _stop_if_hopeless(self, record: Record, status: int, sent: Record) -> None:
        body = record["response"]["body"]
        whole = json.dumps(body)
        is_completion = isinstance(body, dict) and bool(body.keys() & {"choices", "error"})
        if status == 402 or _NO_CREDIT.search(whole):
            cause, fix = "says that the account is out of credit", "Add some, and ask again."
        elif status == 401 or _BAD_KEY.search(whole) or (status == 403 and not self.has_answered):
            cause = (
                f"refused the key in {KEY}" if self._key else f"wants a key, and {KEY} is not set"
            )
            fix = f"Set {KEY} to a key that may use this model."
        elif status in (400, 422) and (field := self._refused_field(whole, sent)):
            cause, fix = f"refuses the field {field}", _without_field(field)
        elif self.has_answered:
            return
        elif _NO_SUCH_MODEL.search(whole):
            cause, fix = f"does not serve the model {shown(sent['model'], 100)}", _MODEL
        elif (
            status in (404, 405, 501) or 300 <= status < 400 or (status < 300 and not is_completion)
        ):
            cause, fix = "gives no chat completions at this address", _ADDRESS
        else:
            return
        said = shown(reply_of(record).text, 300)
        raise RoboprefError(f"{self.url}: the server {cause}: {said}.\n{fix}")

    def _refused_field(self, error: str, sent: Record) -> str | None:
        """A field that every request has. A prompt past the context is one request's fault."""
        if not _UNSUPPORTED.search(error) and (self.has_answered or "context" in error.lower()):
            return None
        error = error.replace("json_schema", "response_format")
        fields = [field for field in sent if field not in ("model", "messages") and field in error]
        return min(fields, key=error.index, default=None)

    def _hidden(self, value: Any) -> Any:
        """Servers quote a key in their errors."""
        if isinstance(value, dict):
            return {name: self._hidden(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self._hidden, value))
        return value.replace(self._key, "[key]") if self._key and isinstance(value, str) else value


def _without_field(field: str) -> str:
    advice = {
        "max_tokens": "with --set max_completion_tokens=N in place of --max-tokens",
        "response_format": "without --json-schema, or for `bench` with --no-json-schema",
    }
    return f"Write the requests again {advice.get(field, f'with --set {field}=null')}."


def _response(response: httpx2.Response) -> Record:
    try:
        body = response.json()
    except ValueError:
        body = response.text
    return {"status_code": response.status_code, "body": body}


def _pause(response: httpx2.Response) -> float | None:
    for header, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(response.headers[header]) * seconds
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(response.headers["retry-after"]).timestamp() - time.time()
    return None


def _host(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.username or parts.password or parts.query:
            raise RoboprefError(f"--url takes an address alone. A key goes in {KEY}.")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.hostname
    raise RoboprefError(
        f"--url {shown(url, 200, is_private=False)} is not an address. Give one such as http://localhost:8000/v1."
    )


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"
