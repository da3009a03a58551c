"""A stand-in for GitHub and the Hub on loopback, and `fetch` pointed at nothing else."""

import hashlib
import json
import re
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

from harness import robopref


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        host, path = self.server, unquote(urlsplit(self.path).path)
        asked = f"{path} HEAD" if self.command == "HEAD" else path
        host.requests.append((asked, self.headers))
        faults = next((f for end, f in host.faults.items() if asked.endswith(end) and f), None)
        fault = faults.pop(0) if faults else None
        if isinstance(fault, tuple):
            return self.answer(*fault)
        if path not in host.files:
            return self.answer(404)
        body = fault if isinstance(fault, bytes) else host.files[path]
        headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()}"'}
        if commit := re.search(r"/resolve/(\w+)/", path):
            headers["X-Repo-Commit"] = commit[1]
        self.answer(200, headers, body, len(body) // 2 if fault in ("cut", "stall") else None)
        if fault == "stall":
            host.closing.wait()

    do_HEAD = do_GET

    def answer(self, status, headers=(), body=b"", sent=None):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body[:sent])


class SocksHandler(Handler):
    """A SOCKS5 proxy that answers for every address itself, and so connects to nothing."""

    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        is_ipv4 = self.rfile.read(4)[3] == 1
        self.rfile.read((4 if is_ipv4 else self.rfile.read(1)[0]) + 2)
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        super().handle()


class Host(ThreadingHTTPServer):
    """`faults[end of a path]` lists what goes wrong with the next requests for it.

    A fault is (status, headers, body), other bytes to serve, "cut" or "stall". The Hub's client
    asks for a file's headers first, and such a request's path ends in " HEAD".
    """

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests, self.faults = {}, [], defaultdict(list)
        self.closing = threading.Event()

    def publish(self, repository, files):
        """Make `files` the Hub repository's latest revision, and return that."""
        commit = hashlib.sha1(repr(files).encode()).hexdigest()
        listed = []
        for path, body in files.items():
            self.files[f"/datasets/{repository}/resolve/{commit}/{path}"] = body
            is_lfs = path.endswith((".jpg", ".parquet"))
            blob = b"a pointer" if is_lfs else body
            blob_id = hashlib.sha1(b"blob %d\0%b" % (len(blob), blob)).hexdigest()
            lfs = {"size": len(body), "sha256": hashlib.sha256(body).hexdigest(), "pointerSize": 9}
            entry = {"rfilename": path, "size": len(body), "blobId": blob_id}
            listed.append(entry | ({"lfs": lfs} if is_lfs else {}))
        info = json.dumps({"id": repository, "sha": commit, "siblings": listed}).encode()
        for revision in ("main", commit):
            self.files[f"/api/datasets/{repository}/revision/{revision}"] = info
        return commit

    def headers(self, end, name):
        """One header of each request for a path that ends so."""
        return [headers.get(name) for path, headers in self.requests if path.endswith(end)]


@pytest.fixture
def start_host():
    hosts = []

    def start(socks=False):
        hosts.append(Host(SocksHandler if socks else Handler))
        threading.Thread(target=hosts[-1].serve_forever, args=[0.01], daemon=True).start()
        return hosts[-1]

    yield start
    for host in hosts:
        host.closing.set()
        host.shutdown()
        host.server_close()


@pytest.fixture
def host(start_host):
    return start_host()


@pytest.fixture
def raw(tmp_path):
    return tmp_path / "raw 数据"


@pytest.fixture
def loopback(host, tmp_path):
    return {
        "HF_ENDPOINT": host.url,
        "ROBOPREF_GITHUB_URL": host.url,
        "HF_HOME": tmp_path / "hub home",
        "HF_TOKEN": "invented-token",
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "0",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "no_proxy": "127.0.0.1",
    }


@pytest.fixture
def fetch(raw, loopback):
    def run(*args, exits=0, **env):
        done = robopref("fetch", *args, "--raw", raw, **loopback | env)
        assert done.returncode == exits, done.output
        return done.output

    return run
