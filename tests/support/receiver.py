"""A webhook receiver on loopback, which checks each signature with the spec's own package."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError


class Receiver:
    """It answers with `status`, once `may_answer` is set. `taken` has what it answered 200 to."""

    def __init__(self):
        self.secret, self.status, self.tries, self.taken, self.forged = None, 200, 0, [], 0
        self.ids, self.retry_after = [], "0"
        self.may_answer = threading.Event()
        self.may_answer.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status = receiver.take(self.rfile.read(int(self.headers["content-length"])), dict(self.headers))
                self.send_response(status)
                self.send_header("Location", f"{receiver.url}/elsewhere")
                self.send_header("Retry-After", receiver.retry_after)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def take(self, body, headers):
        self.tries += 1
        self.may_answer.wait(60)
        try:
            message = Webhook(self.secret).verify(body, headers)
        except WebhookVerificationError:
            self.forged += 1
            return 401
        if (status := self.status) == 200:
            self.ids.append(headers["webhook-id"])
            self.taken.append(message)
        return status

    def subscribe(self, host, **more):
        made = host.post("/v1/webhooks", {"url": self.url} | more).json()
        self.secret, self.path = made["secret"], f"/v1/webhooks/{made['id']}"

    def seqs(self, run):
        return [it["data"]["entry"]["seq"] for it in self.taken if it["data"].get("run") == run]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self._server.shutdown()
        self._server.server_close()
