"""`robopref ask` against a stand-in for a model server on loopback."""

import asyncio
import json
import signal
import socket
import subprocess
import threading
import time
from collections import Counter, defaultdict
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from robopref.ingest.replies.folder import read_run
from typer.testing import CliRunner

import robopref
from harness import BIN, environment
from llm.replaying import bodies, completion, prompts, stored
from robopref import RoboprefError
from robopref.cli.app import app
from staging import read_rows, write_rows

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
        if fault == "slow":
            server.stalled.release()
            server.closing.wait()
            fault = None
        if fault in ("drop", "stall"):
            return
        status, reply = fault or (200, completion(prompt_of(body)))
        data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        headers = {"Content-Length": len(data), "Location": "/elsewhere"} | server.pause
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
    server.pause = {"retry-after-ms": 1}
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
        ((400, [{"error": {"code": 400, "message": "API key not valid."}}]), "API key not valid"),
        ((400, {"error": {"message": "Your credit balance is too low"}}), "balance is too low"),
        ((200, {"error": {"code": 402, "message": "Top up"}}), "out of credit"),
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


@pytest.mark.slow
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


def faults_of(folder):
    return Counter(reply.fault for reply, _ in read_run(folder).replies().by_id.values())


@pytest.mark.parametrize(
    "filtered",
    [
        (400, {"error": {"code": "content_filter", "message": "Filtered", "param": "prompt"}}),
        (403, {"error": {"code": 403, "message": "No", "metadata": {"flagged_input": "..."}}}),
        (403, {"error": {"code": 403, "message": "m requires moderation on some provider"}}),
        (200, {"choices": [{"index": 0, "finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
        (200, {"choices": [{"index": 0, "finish_reason": "SAFETY"}]}),
        (400, {"error": {"code": "invalid_prompt", "message": "This is against our policy"}}),
    ],
)
def test_a_filtered_prompt_is_refused_once_and_the_run_goes_on(folder, server, filtered):
    server.faults[prompt_of(bodies(folder)[0])] = [filtered] * 9
    code, output = ask(folder, server.url)
    assert code == 0 and "1 of the new ones were refused" in output
    assert ask(folder, server.url)[0] == 0 and len(server.requests) == 12
    assert faults_of(folder) == {"refused": 1, None: 11}


@pytest.mark.parametrize(
    "broken",
    [
        {"id": "a-long-name-of-a-generation", "error": {"code": 502, "message": "Provider down"}},
        {"choices": [{"finish_reason": "error", "message": {"content": "Hal"}}]},
        completion("Half a rep", finish="insufficient_system_resource"),
        completion(None),
        completion(" "),
    ],
)
def test_an_error_inside_a_200_is_retried_and_counted(folder, server, broken):
    texts = list(map(prompt_of, bodies(folder)))
    server.faults.update({texts[0]: [(200, broken)], texts[5]: [(200, broken)] * 2})
    code, output = ask(folder, server.url)
    assert code == 0 and "sent again 3 time(s)" in output and len(server.requests) == 15
    assert_each_has_its_reply(folder)


def test_a_time_out_is_counted(folder, server):
    server.faults[prompt_of(bodies(folder)[0])] = ["stall"]
    output = ask(folder, server.url, "--limit", "1", "--timeout", "1", "--retries", "9")[1]
    assert f"sent again {len(server.requests) - 1} time(s)" in output
    assert f"{len(server.requests) - 1} attempt(s) timed out" in output


def test_a_line_torn_inside_a_character_is_healed(folder, server):
    ask(folder, server.url, "--limit", "3")
    with (folder / "replies.jsonl").open("ab") as file:
        file.write('{"custom_id": "r0", "response": "说'.encode()[:-1])
    assert ask(folder, server.url)[0] == 0
    assert_each_has_its_reply(folder)


def test_tokens_and_the_models_that_answered_are_named(folder, server):
    used = {"usage": {"prompt_tokens": 200, "completion_tokens": 3}}
    server.always = 200, completion("1") | used | {"model": "small"}
    output = ask(folder, server.url, "--limit", "10")[1]
    assert 'Answered by "small"' in output and "2,000 in and 30 out" in output
    server.always = 200, completion("1") | used | {"model": "large"}
    assert 'one run: "small" (10), "large" (2)' in ask(folder, server.url)[1]


def test_a_reply_is_never_kept_for_other_wording(folder, server, sample_db):
    ask(folder, server.url, "--limit", "4")
    requests = read_rows(folder / "requests.jsonl")
    requests[9]["body"]["messages"][-1]["content"] += " Not asked yet."
    write_rows(folder / "requests.jsonl", requests)
    assert ask(folder, server.url, "--limit", "1")[0] == 0
    requests[2]["body"]["messages"][-1]["content"] += " Please."
    write_rows(folder / "requests.jsonl", requests)
    code, output = ask(folder, server.url)
    assert code == 1 and "line 3: 1 request(s) have changed" in output and "--template" in output
    with pytest.raises(RoboprefError, match="--template"):
        robopref.score(folder, sample_db)


@pytest.mark.slow
@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_waits_for_replies_and_a_second_counts_the_lost(folder, server, presses):
    server.always = "slow"
    server.faults[prompt_of(bodies(folder)[0])] = [None]
    command = [BIN / "robopref", "ask", folder, "--url", server.url, "--concurrency", "5"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as asking:
        try:
            assert all(server.stalled.acquire(timeout=120) for _ in range(5))
            asking.send_signal(signal.SIGINT)
            assert "Waiting for the 5 request(s)" in asking.stderr.readline()
            if presses == 2:
                asking.send_signal(signal.SIGINT)
            else:
                server.closing.set()
            said = asking.stderr.read()
        finally:
            asking.kill()
    assert "Interrupted" in said and "Traceback" not in said
    assert len(server.requests) == 6
    assert len(stored(folder)) == (6 if presses == 1 else 1)
    assert ("5 request(s) were under way" in said) == (presses == 2)


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_pause_that_the_server_asks_for_is_kept(folder, server, monkeypatch, as_date):
    pauses, wait_for = [], asyncio.wait_for
    monkeypatch.setattr(asyncio, "wait_for", lambda it, s: pauses.append(s) or wait_for(it, 0))
    server.pause = {"Retry-After": formatdate(time.time() + 900, usegmt=True) if as_date else 900}
    server.faults[prompt_of(bodies(folder)[0])] = [BUSY]
    assert ask(folder, server.url)[0] == 0
    assert pauses == [pytest.approx(900, abs=120)]


def test_a_pause_of_a_day_stops_the_asking(folder, server):
    server.pause, server.always = {"Retry-After": 86_400}, BUSY
    code, output = ask(folder, server.url)
    assert code == 1 and "24.0 hours" in output and len(server.requests) == 1


def test_a_prompt_that_the_server_cut_stops_it_and_is_never_scored(folder, server):
    requests = read_rows(folder / "requests.jsonl")
    for request in requests:
        request["body"]["messages"][-1]["content"] += " The robot is 1.25 m away." * 600
    write_rows(folder / "requests.jsonl", requests)
    server.always = 200, completion("1") | {"usage": {"prompt_tokens": 2050}}
    code, output = ask(folder, server.url)
    assert code == 1 and "to 2,050" in output and "longer context" in output
    assert len(server.requests) == 1 and faults_of(folder) == {"failed": 1}
    server.always = 200, completion("1") | {"usage": {"prompt_tokens": 5500}}
    assert ask(folder, server.url)[0] == 0 and faults_of(folder) == {None: 12}


@pytest.mark.slow
def test_a_refused_field_stops_at_once_and_set_replaces_it(folder, server, sample_db, unasked):
    same = {"on": str(unasked.parent / "twelve.csv"), "temperature": 0}
    prompts(sample_db, "persim", folder, max_tokens=9, **same)
    error = {"message": "'max_tokens' is not supported. Use 'max_completion_tokens' instead."}
    server.always = 400, {"error": error}
    code, output = ask(folder, server.url)
    assert code == 1 and "--set max_completion_tokens" in output and len(server.requests) == 1

    fields = ["max_completion_tokens=9", "reasoning_effort=low", "temperature=null", 'x={"y": 1}']
    prompts(sample_db, "persim", folder, set=fields, **same)
    server.always = None
    assert ask(folder, server.url)[0] == 0
    *_, body = server.requests[-1]
    del body["messages"], body["model"]
    assert body == {"max_completion_tokens": 9, "reasoning_effort": "low", "x": {"y": 1}}
    for wrong in ("top_p", "x={y: 1}", "messages=[]", "x=False"):
        with pytest.raises(RoboprefError, match="--set"):
            prompts(sample_db, "persim", folder, set=[wrong])
