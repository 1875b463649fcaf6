"""The browser at 120×50 cells: what its pictures cost, and how it answers through a real sshd at 2 Mbit/s."""

import fcntl
import os
import pty
import select
import shlex
import socket
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import inputs
from measure import LIKENESS, fresh, report, run

BYTES_PER_SECOND = 250_000
DOWN, RIGHT, PAGE_DOWN, BACK = "\x1b[B", "\x1b[C", "\x1b[6~", "\x7f"
ANSWERS = {b"\x1b[5n": b"\x1b[0n", b"\x1b[16t": b"\x1b[6;20;10t", b"\x1b[c": b"\x1b[?62c"}


class Terminal:
    """It draws nothing, and answers questions as a terminal does."""

    def __init__(self, words: list[str]) -> None:
        self.end, other_end = pty.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", 50, 120, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self.process = subprocess.Popen(words, stdin=other_end, stdout=other_end, env=environment)
        os.close(other_end)
        self.seen = bytearray()

    def read(self, seconds: float) -> bool:
        if not select.select([self.end], [], [], max(seconds, 0))[0]:
            return False
        start = len(self.seen)
        self.seen += os.read(self.end, 1 << 16)
        for question, answer in ANSWERS.items():
            os.write(self.end, answer * self.seen.count(question, max(start - len(question) + 1, 0)))
        return True

    def wait(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def rest(self, seconds: float = 1) -> None:
        while self.read(seconds):
            pass

    def press(self, keys: str) -> None:
        os.write(self.end, keys.encode())

    def delay(self) -> float:
        """Seconds until the help shows, which it does only after every earlier key has had its effect."""
        start, since = len(self.seen), time.perf_counter()
        self.press("?")
        while self.seen.find(b"by its name", start) < 0:
            if not self.read(30):
                raise TimeoutError("the help never came")
        delay = time.perf_counter() - since
        self.press("x")
        return delay

    def delay_after_holding(self, key: str, seconds: float) -> float:
        self.press(key)
        self.wait(0.3)
        for _ in range(round(seconds * 30)):
            self.wait(1 / 30)
            self.press(key)
        return self.delay()

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.end)


def relay(source: socket.socket, target: socket.socket) -> None:
    free_at = 0.0
    with suppress(OSError):
        while packet := source.recv(1500):
            free_at = max(free_at, time.perf_counter() - 0.002) + len(packet) / BYTES_PER_SECOND
            time.sleep(max(free_at - time.perf_counter(), 0))
            target.sendall(packet)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def throttle(listener: socket.socket, port: int) -> None:
    with suppress(OSError):
        while True:
            client = listener.accept()[0]
            server = socket.socket()
            # The queue then builds up at the sender, as it does before a real bottleneck.
            server.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1460)
            server.connect(("127.0.0.1", port))
            for source, target in (client, server), (server, client):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                threading.Thread(target=relay, args=(source, target), daemon=True).start()


@contextmanager
def slow_ssh(home: Path) -> Iterator[list[str]]:
    """The words that run a command through an sshd of our own, on the loopback address."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / "key")
    settings = [f"ListenAddress=127.0.0.1:{port}", f"AuthorizedKeysFile={home}/key.pub", f"HostKey={home}/key"]
    settings += ["AuthenticationMethods=publickey", "StrictModes=no", "PidFile=none"]
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    daemon = subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", "/dev/null", *(f"-o{line}" for line in settings)])
    time.sleep(0.5)
    try:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            threading.Thread(target=throttle, args=(listener, port), daemon=True).start()
            options = [f"-oUserKnownHostsFile={home}/known", "-oStrictHostKeyChecking=accept-new", "-oLogLevel=quiet"]
            yield ["ssh", "-t", "-Fnone", f"-i{home}/key", *options, f"-p{listener.getsockname()[1]}", "127.0.0.1"]
    finally:
        daemon.terminate()


def browser(home: Path, graphics: str) -> list[str]:
    (home / "data/cache/bookmark.json").unlink(missing_ok=True)
    options = ["--data-dir", f"{home}/data", "--models", os.environ["LIKENESS_MODELS"], "--colors", "truecolor"]
    return ["env", "LANG=C.UTF-8", str(LIKENESS), *options, "--graphics", graphics]


def face_costs(home: Path) -> None:
    for graphics, marker in ("iterm", b"1337;File"), ("kitty", b"f=100"):
        terminal = Terminal(browser(home, graphics))
        terminal.rest()
        faces = terminal.seen.count(marker)
        kilobytes = len(terminal.seen) / 1000
        report(f"Twelve faces as {graphics}, kB", kilobytes * 12 / faces, f"{faces} faces in {kilobytes:.0f} kB")
        terminal.close()


def scroll_costs(home: Path) -> None:
    """Goes through all the photos, and waits for every picture on the way."""
    for graphics in "iterm", "kitty", "sixel", "symbols":
        for name, key in ("arrow", DOWN), ("page", PAGE_DOWN):
            terminal = Terminal(browser(home, graphics))
            terminal.rest()
            start = len(terminal.seen)
            terminal.press("2")
            while terminal.read(1):
                terminal.rest(0.2)
                terminal.press(key)
            report(f"Through the photos by {name} as {graphics}, MB", (len(terminal.seen) - start) / 1e6, "")
            terminal.close()


def delays(terminal: Terminal) -> dict[str, float]:
    """The worst of five tries each."""
    holds = [0.2, 0.5, 1.0, 1.5, 2.0]
    terminal.wait(2)
    terminal.press("2")
    waits = []
    for seconds in holds:
        terminal.press("g")
        waits.append(terminal.delay_after_holding(DOWN, seconds))
    found = {"grid": max(waits)}
    terminal.press("g\r")
    found["viewer"] = max(terminal.delay_after_holding(RIGHT, seconds) for seconds in holds)
    terminal.press(BACK + "3")
    terminal.wait(2)
    terminal.press("\r")
    terminal.wait(2)
    terminal.press(" ")
    waits = []
    for _ in holds:
        terminal.wait(2.5)
        waits.append(terminal.delay())
    found["video"] = max(waits)
    return found


def compare(source: Path | None) -> None:
    home = fresh("link")
    folders = [source or inputs.jpegs(None)[0].parent, inputs.SAMPLES / "videos"]
    run(LIKENESS, "--data-dir", home / "data", "--yes", "scan", *folders)
    face_costs(home)
    scroll_costs(home)
    (home / "tmux.conf").write_text("set -g allow-passthrough on\n")
    tmux = ["tmux", "-u", "-S", f"{home}/tmux", "-f", f"{home}/tmux.conf"]
    ways = [(name, False) for name in ("iterm", "kitty", "sixel", "symbols")] + [("kitty", True), ("symbols", True)]
    with slow_ssh(home) as ssh:
        for graphics, is_in_tmux in ways:
            words = ([*tmux, "new-session"] if is_in_tmux else []) + browser(home, graphics)
            terminal = Terminal([*ssh, shlex.join(words)])
            found = delays(terminal)
            terminal.close()
            if is_in_tmux:
                run(*tmux, "kill-server")
            detail = ", ".join(f"{where} {delay:.2f}" for where, delay in found.items())
            report(f"A key at 2 Mbit/s as {graphics}{' in tmux' * is_in_tmux}, s", max(found.values()), detail)
