#!/usr/bin/env python3
"""The program on a terminal of its own: prompts, echo, binary output and progress."""

import os
import pty
import select
import subprocess
import tempfile
import termios
import time
import unittest


class Terminal:
    def __init__(self, command):
        self.shown = b""
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.execvp("env", ["env", "--default-signal", "bash", "-c", command])

    def read(self):
        assert select.select([self.fd], [], [], 120)[0], self.shown
        try:
            more = os.read(self.fd, 65536)
        except OSError:  # The other side has closed.
            return False
        self.shown += more
        return bool(more)

    def answer(self, prompt, typed):
        while not self.shown.endswith(prompt):
            assert self.read(), self.shown
        os.write(self.fd, typed)

    def echoes(self):
        return bool(termios.tcgetattr(self.fd)[3] & termios.ECHO)

    def end(self):
        while self.read():
            pass
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class OnATerminal(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        os.chdir(folder.name)
        subprocess.run(["xtr", "keygen", "-q", "-o", "plain.key"], check=True)

    def test_a_passphrase_is_asked_twice_and_not_shown(self):
        terminal = Terminal("xtr keygen --passphrase -o a.key && xtr sign -k a.key a.pub")
        terminal.answer(b"New passphrase: ", b"hunter2\n")
        terminal.answer(b"again: ", b"hunter2\n")
        terminal.answer(b"Passphrase for a.key: ", b"hunter2\n")
        self.assertEqual(terminal.end(), 0)
        self.assertIn(b"xtr-signature", terminal.shown)
        self.assertNotIn(b"hunter2", terminal.shown)
        self.assertTrue(terminal.echoes())

    def test_two_passphrases_must_agree(self):
        terminal = Terminal("xtr passwd plain.key")
        terminal.answer(b"New passphrase: ", b"one\n")
        terminal.answer(b"again: ", b"two\n")
        self.assertEqual(terminal.end(), 2)

    def test_ctrl_c_restores_echo_and_leaves_no_file(self):
        terminal = Terminal("exec xtr keygen --passphrase -o a.key")
        terminal.answer(b"New passphrase: ", b"")
        self.assertFalse(terminal.echoes())
        self.assertEqual(termios.tcgetattr(terminal.fd)[6][termios.VSUSP], b"\0")
        terminal.answer(b"", b"\x03")
        self.assertEqual(terminal.end(), -2)
        self.assertTrue(terminal.echoes())
        self.assertEqual(sorted(os.listdir()), ["plain.key", "plain.pub"])

    def test_only_text_is_shown(self):
        through = " | xtr encrypt -r plain.pub | xtr decrypt -k plain.key"
        for command, code in [
            ("echo text | xtr encrypt -r plain.pub", 2),
            ("echo text | xtr encrypt -r plain.pub --armor", 0),
            ("echo grüß" + through, 0),
            (r"printf '\033[2J'" + through, 2),
        ]:
            terminal = Terminal(command)
            self.assertEqual(terminal.end(), code, command)
            self.assertNotIn(b"\x1b[2J", terminal.shown)

    def test_long_work_shows_progress(self):
        terminal = Terminal("yes | xtr batch-sign -k plain.key --lines -o /dev/null")
        deadline = time.monotonic() + 120
        while b" lines" not in terminal.shown and time.monotonic() < deadline:
            self.assertTrue(terminal.read())
        terminal.answer(b"", b"\x03")
        terminal.end()
        self.assertRegex(terminal.shown, rb"signed \d+ lines")


unittest.main()
