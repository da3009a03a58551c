"""`robopref ask` against a stand-in for a model server on loopback."""

import json
import socket
import subprocess
import threading
from collections import Counter, defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from harness import BIN, environment
from robopref import RoboprefError
from robopref.cli import app
from runs.replaying import bodies, completion, stored
from staging import read_rows

KEY = "sk-invented-0123456789"
BUSY, BROKEN = (429, {"error": {"message": "Slow down"}}), (500, "Oops")


def prompt_of(body):
    return body["messages"][-1]["content"]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers.get("Authorization"), body))
        faults = server.faults[prompt_of(body)]
        fault = faults.pop(0) if faults else server.always
        if fault == "stall":
            server.stalled.release()
            server.closing.wait()
        if fault in ("drop", "stall"):
            return
        status, reply = fault or (200, completion(prompt_of(body)))
        data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        headers = {"Content-Length": len(data), "retry-after-ms": 1, "Location": "/elsewhere"}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)


@pytest.fixture
def server(monkeypatch):
    """Echoes each prompt. `faults[prompt]` lists what goes wrong first: a reply, or none."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url = f"http://127.0.0.1:{server.server_port}/v1"
    server.requests, server.faults, server.always = [], defaultdict(list), None
    server.stalled, server.closing = threading.Semaphore(0), threading.Event()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


def ask(folder, url, *flags):
    done = CliRunner().invoke(app, ["ask", str(folder), "--url", url, *flags])
    assert done.exception is None or isinstance(done.exception, RoboprefError), done.exception
    return done.exit_code, done.output + str(done.exception or "")


def assert_each_has_its_reply(folder):
    asked = {r["custom_id"]: r["body"] for r in read_rows(folder / "requests.jsonl")}
    good = [r for r in stored(folder) if r["response"] and r["response"]["status_code"] == 200]
    assert len(good) == len(asked)
    assert {r["custom_id"]: r["response"]["body"] for r in good} == {
        id: completion(prompt_of(body)) for id, body in asked.items()
    }


def test_it_sends_the_requests_once_and_nothing_else(folder, server):
    assert "other 7" in ask(folder, server.url, "--limit", "5")[1]
    assert ask(folder, server.url)[0] == 0
    assert "0 new replies. 12 of 12 are stored" in ask(folder, server.url)[1]
    assert sorted(server.requests, key=lambda request: prompt_of(request[2])) == [
        ("/v1/chat/completions", None, body) for body in sorted(bodies(folder), key=prompt_of)
    ]
    assert_each_has_its_reply(folder)


def test_rate_limits_errors_and_a_dropped_connection_are_retried(folder, server):
    texts = list(map(prompt_of, bodies(folder)))
    server.faults.update({texts[0]: [BUSY] * 3, texts[4]: [BROKEN, BUSY], texts[7]: ["drop"]})
    assert ask(folder, server.url)[0] == 0
    assert len(stored(folder)) == 12
    assert_each_has_its_reply(folder)


def test_only_what_failed_is_asked_again(folder, server):
    texts = list(map(prompt_of, bodies(folder)))
    too_long = (400, {"error": {"message": "Past this model's context"}})
    server.faults.update({texts[2]: [BROKEN], texts[5]: ["drop"], texts[9]: [too_long]})
    code, output = ask(folder, server.url, "--retries", "0", "--concurrency", "1")
    assert code == 1 and "9 of 12 are stored" in output and "3 failed" in output
    assert "HTTP 400: Past this model's context" in output
    server.requests.clear()
    assert ask(folder, server.url)[0] == 0
    assert {prompt_of(body) for *_, body in server.requests} == {texts[2], texts[5], texts[9]}
    assert_each_has_its_reply(folder)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {"error": {"message": f"Incorrect key: {KEY}"}}), "refused the key"),
        ((404, {"error": {"message": "The model `m` does not exist."}}), 'serve the model "m"'),
        ((400, {"detail": "Server is pinned to 'other'; requested 'm'."}), 'serve the model "m"'),
        ((404, {"detail": "Not Found"}), "ends in /v1"),
        ((200, "<html>Sign in</html>"), "ends in /v1"),
        ((307, ""), "ends in /v1"),
        ((429, {"error": {"code": "insufficient_quota", "message": "Pay"}}), "out of credit"),
    ],
)
def test_a_wrong_key_model_or_address_stops_at_once(folder, server, monkeypatch, reply, cause):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.always = reply
    code, output = ask(folder, server.url)
    assert code == 1 and cause in output and KEY not in output
    assert [key for _, key, _ in server.requests] == [f"Bearer {KEY}"]
    assert stored(folder) == []


def test_an_address_where_nothing_listens(folder, server):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        code, output = ask(folder, f"http://127.0.0.1:{held.getsockname()[1]}/v1")
    assert code == 1 and "no connection" in output and "server is running" in output
    assert "is not an address" in ask(folder, server.url.removeprefix("http://"))[1]


def test_a_key_that_the_server_quotes_is_not_stored(folder, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.faults[prompt_of(bodies(folder)[3])] = [(400, {"error": {"message": f"Bad, {KEY}"}})]
    output = ask(folder, server.url)[1]
    assert "Bad, [key]" in output
    assert not any(KEY.encode() in path.read_bytes() for path in folder.rglob("*.*"))


def test_a_second_ask_stops_and_a_killed_one_loses_nothing(folder, server):
    texts = list(map(prompt_of, bodies(folder)))
    server.faults.update({texts[6]: ["stall"], texts[8]: ["stall"]})
    command = [BIN / "robopref", "ask", folder, "--url", server.url, "--concurrency", "2"]
    with subprocess.Popen(command, env=environment(), stderr=subprocess.DEVNULL) as first:
        try:
            assert server.stalled.acquire(timeout=120) and server.stalled.acquire(timeout=120)
            code, output = ask(folder, server.url)
        finally:
            first.kill()
    assert code == 1 and "already asking" in output
    assert len(stored(folder)) == 7
    with (folder / "replies.jsonl").open("a") as file:
        file.write('{"custom_id": "r0000')
    assert ask(folder, server.url)[0] == 0
    assert_each_has_its_reply(folder)
    sent = Counter(prompt_of(body) for *_, body in server.requests)
    assert {text for text, times in sent.items() if times > 1} == {texts[6], texts[8]}
