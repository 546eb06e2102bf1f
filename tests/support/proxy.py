"""A TCP proxy between two loopback ports of our own, which can lose an answer."""

import socket
import threading
from contextlib import suppress


class Proxy:
    """After `lose(marker)`, the next request with those bytes reaches the server, and its reply never comes back."""

    def __init__(self, port):
        self._target = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.lost = 0
        self._marker = None
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def lose(self, marker):
        self._marker = marker

    def cut(self):
        """Breaks every connection that is open."""
        sockets, self._sockets = self._sockets, []
        for end in sockets:
            _hang_up(end)

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self._target))
                except ConnectionRefusedError:
                    client.close()
                    continue
                self._sockets += [client, server]
                doomed = threading.Event()
                threading.Thread(target=self._forth, args=(client, server, doomed), daemon=True).start()
                threading.Thread(target=self._back, args=(server, client, doomed), daemon=True).start()

    def _forth(self, client, server, doomed):
        with suppress(OSError):
            while data := client.recv(65536):
                if (marker := self._marker) and marker in data:
                    self._marker = None
                    doomed.set()
                server.sendall(data)
        _hang_up(server)

    def _back(self, server, client, doomed):
        with suppress(OSError):
            while data := server.recv(65536):
                if doomed.is_set():
                    self.lost += 1
                    break
                client.sendall(data)
        _hang_up(client)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
