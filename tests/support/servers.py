"""Servers on the loopback interface."""

import http.server
import json
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial


class QuietFileHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve_directory(directory, handler=QuietFileHandler):
    """Yields the server's URL."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=directory)) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def start_image_registry(directory):
    """Yields the registry's address."""
    address = f"127.0.0.1:{find_free_port()}"
    config = {
        "version": "0.1",
        "storage": {"filesystem": {"rootdirectory": str(directory)}},
        "http": {"addr": address},
    }
    config_path, log_path = directory / "config.yml", directory / "log"
    config_path.write_text(json.dumps(config))
    command = ["docker-registry", "serve", config_path]
    with (
        log_path.open("w") as log_file,
        subprocess.Popen(command, stdout=log_file, stderr=log_file) as server,
    ):
        try:
            while "listening on" not in log_path.read_text():
                assert server.poll() is None
                time.sleep(0.05)
            yield address
        finally:
            server.terminate()


@contextmanager
def start_redis():
    """Yields the server's URL, and a function that reads a counter of `INFO stats`."""
    port = find_free_port()

    def read_counter(name):
        result = subprocess.run(["redis-cli", "-p", port, "info", "stats"], capture_output=True, text=True)
        values = (line.split(":")[1] for line in result.stdout.split() if line.startswith(f"{name}:"))
        return next(map(int, values), None)

    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while read_counter("keyspace_hits") is None:
                assert server.poll() is None
                time.sleep(0.05)
            yield f"redis://127.0.0.1:{port}", read_counter
        finally:
            server.terminate()
