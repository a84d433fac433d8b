"""A stand-in for a language model, on loopback. It answers at once, so only intutic is timed."""

import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

JUDGMENT = {"verdict": "compliant", "confidence": 1, "reasoning": "Nothing applies."}
REPLY = {"choices": [{"finish_reason": "stop", "message": {"content": json.dumps(JUDGMENT)}}]}


class Judge(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        body = json.dumps(REPLY).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)


@cache
def url() -> str:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Judge)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1"
