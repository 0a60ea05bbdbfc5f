#!/usr/bin/env python3
"""The program on a terminal of its own: prompts, echo, binary output and progress."""

import os
import pty
import select
import signal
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

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.shown
            time.sleep(0.01)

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

    def test_a_file_is_encrypted_under_a_typed_passphrase(self):
        terminal = Terminal("echo abc | xtr encrypt --passphrase -o f && xtr decrypt f")
        terminal.answer(b"New passphrase: ", b"hunter2\n")
        terminal.answer(b"again: ", b"hunter2\n")
        terminal.answer(b"Passphrase for f: ", b"hunter2\n")
        self.assertEqual(terminal.end(), 0)
        self.assertIn(b"abc", terminal.shown)

    def test_a_comment_in_a_key_line_cannot_steer_it(self):
        terminal = Terminal("xtr keygen --comment $'\\e[2J' | xtr pubkey --line")
        self.assertEqual(terminal.end(), 0)
        self.assertIn(b" \\x1b[2J", terminal.shown)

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

    def protect(self):
        subprocess.run(
            ["xtr", "keygen", "-q", "-o", "p.key", "--passphrase-file", "-"],
            input=b"hunter2",
            check=True,
        )

    def test_the_commands_of_a_pipeline_ask_in_turn(self):
        self.protect()
        terminal = Terminal(
            "xtr encrypt -r p.pub -o c <<<text && xtr decrypt -k p.key c | xtr sign -k p.key"
        )
        for turn in 1, 2:
            while terminal.shown.count(b"p.key: ") < turn:
                self.assertTrue(terminal.read())
            self.assertFalse(select.select([terminal.fd], [], [], 0.3)[0])
            self.assertEqual(terminal.shown.count(b"p.key: "), turn)
            self.assertFalse(terminal.echoes())
            terminal.answer(b"", b"hunter2\n")
        self.assertEqual(terminal.end(), 0)
        self.assertNotIn(b"hunter2", terminal.shown)
        self.assertTrue(terminal.echoes())

    def test_echo_stays_off_after_a_stop(self):
        self.protect()
        terminal = Terminal("set -m; xtr sign -k p.key p.pub; stty echo; echo -n back; read; fg")
        terminal.answer(b"p.key: ", b"")
        os.killpg(os.tcgetpgrp(terminal.fd), signal.SIGSTOP)
        terminal.answer(b"back", b"\n")
        terminal.wait_until(lambda: not terminal.echoes())
        terminal.answer(b"", b"hunter2\r")
        self.assertEqual(terminal.end(), 0)
        self.assertNotIn(b"hunter2", terminal.shown)

    # Meanwhile the terminal is as a shell's line editor keeps it.
    def test_a_prompt_that_starts_in_the_background(self):
        self.protect()
        terminal = Terminal(
            "set -m; stty -icrnl -icanon -echo; xtr sign -k p.key p.pub & wait; stty sane; fg"
        )
        terminal.answer(b"p.key: ", b"hunter2\r")
        self.assertEqual(terminal.end(), 0)
        self.assertTrue(terminal.echoes())

    def test_any_fatal_signal_restores_echo(self):
        terminal = Terminal("exec xtr passwd plain.key")
        terminal.answer(b"New passphrase: ", b"")
        os.kill(terminal.pid, signal.SIGUSR1)
        self.assertEqual(terminal.end(), -signal.SIGUSR1)
        self.assertTrue(terminal.echoes())

    def test_a_typed_passphrase_is_never_cut(self):
        terminal = Terminal("xtr passwd plain.key")
        terminal.answer(b"New passphrase: ", b"x" * 5000 + b"\n")
        self.assertEqual(terminal.end(), 3)
        self.assertIn(b"4,094 bytes", terminal.shown)

    def test_typed_text_stays_out_of_the_armor(self):
        terminal = Terminal("xtr encrypt -a -r plain.pub")
        terminal.answer(b"", b"first\n")
        time.sleep(0.5)
        terminal.answer(b"", b"second\n\x04")
        self.assertEqual(terminal.end(), 0)
        self.assertTrue(terminal.shown.startswith(b"first\r\nsecond\r\n-----BEGIN"), terminal.shown)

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

    def test_a_folder_shows_progress_within_a_large_file(self):
        os.mkdir("tree")
        with open("tree/sparse", "wb") as file:
            file.truncate(1 << 40)
        terminal = Terminal("xtr sign -k plain.key tree")
        while b" MiB" not in terminal.shown:
            self.assertTrue(terminal.read())
        terminal.answer(b"", b"\x03")
        terminal.end()
        self.assertRegex(terminal.shown, rb"read 0 files, \d+ MiB")


unittest.main()
