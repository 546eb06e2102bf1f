"""Runs the `shadowlog` command in a process of its own, forked from one that has already imported it.

The tests start it hundreds of times, and importing is most of each start.
"""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

from shadowlog.cli.main import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preload", __name__])


def _run(arguments, env, cwd, files):
    for number, (path, mode) in enumerate(zip(files, ("rb", "ab", "ab"), strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = os.fdopen(0)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    main(arguments, "shadowlog")


class Forked:
    """As much of a `subprocess.Popen` as the tests use. Its three streams are files."""

    def __init__(self, arguments, env, cwd, stdin, stdout, stderr):
        self._process = _FORKS.Process(target=_run, args=(arguments, env, cwd or Path.cwd(), (stdin, stdout, stderr)))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("shadowlog", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()
