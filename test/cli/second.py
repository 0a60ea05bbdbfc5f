#!/usr/bin/env python3
"""A second implementation of contexts and manifests, from xtr(5) alone, for modp keys.

second.py list DIR                  the lines of a manifest, less its signature
second.py sign KEY [CONTEXT]        those lines, from standard input, and their signature
second.py detached KEY [CONTEXT]    the signature of standard input
"""

import hashlib
import json
import os
import stat
import sys
from pathlib import Path


def H(label, size, *parts):
    framed = (len(part).to_bytes(4, "big") + part for part in (b"xtr1/" + label, *parts))
    return hashlib.shake_256(b"".join(framed)).digest(size)


def integer(n):
    return n.to_bytes((n.bit_length() + 7) // 8, "big")


def signature(key_file, label, context, message):
    key = json.loads(Path(key_file).read_text())
    group = json.loads((Path(__file__).parents[1] / "compat/v1" / key["group"] / "group.json").read_text())
    p, q, g = (int(group["group"][name], 16) for name in "pqg")
    secret = bytes.fromhex(key["secret"])

    def element(x):
        return x.to_bytes(len(integer(p)), "big")

    def scalar(label, *parts):
        return int.from_bytes(H(label, len(secret) + 16, *parts), "big") % q

    group_id = H(b"group", 32, b"modp", integer(p), integer(q), element(g))
    key_id = H(b"key", 32, group_id, bytes.fromhex(key["public"]))
    signer = H(b"signer", 32, key_id, b"")
    if label == b"folder" or context:
        signer = H(label, 32, signer, context)
    d = hashlib.sha256(message).digest()
    a = scalar(b"nonce", secret, b"", signer, d, b"") or 1
    e = H(b"mask", 32, signer, element(pow(g, a, p)))
    s = (int.from_bytes(secret, "big") * scalar(b"challenge", signer, d, e) + a) % q
    return line(type="xtr-signature", version=1, key=key_id[:16].hex(), recoverable=False,
                e=e.hex(), s=s.to_bytes(len(secret), "big").hex())


def line(**members):
    return json.dumps(members, separators=(",", ":")) + "\n"


def name(raw):
    return "".join(chr(b) if 32 <= b < 127 and b not in b'"%\\' else f"%{b:02x}" for b in raw)


def entries(top, prefix=b""):
    for child in sorted(os.listdir(top + prefix)):
        path = prefix + child
        mode = os.lstat(top + path).st_mode
        if stat.S_ISLNK(mode):
            yield line(path=name(path), kind="link", target=name(os.readlink(top + path)))
        elif stat.S_ISDIR(mode):
            yield line(path=name(path), kind="folder")
            yield from entries(top, path + b"/")
        else:
            digest = hashlib.sha256(Path(os.fsdecode(top + path)).read_bytes()).hexdigest()
            yield line(path=name(path), kind="executable" if mode & 0o100 else "file", sha256=digest)


def main(command, path, context=""):
    if command == "list":
        return line(type="xtr-manifest", version=1) + "".join(entries(os.fsencode(path) + b"/"))
    message = sys.stdin.buffer.read()
    if command == "detached":
        return signature(path, b"context", os.fsencode(context), message)
    return message.decode() + signature(path, b"folder", os.fsencode(context), message)


sys.stdout.write(main(*sys.argv[1:]))
