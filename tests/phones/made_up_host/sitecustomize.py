"""On PYTHONPATH, this makes a made-up host name stand for loopback, as a hosts file would."""

import socket

_look_up = socket.gethostbyname
socket.gethostbyname = lambda name: "127.0.0.1" if name == "table.test" else _look_up(name)
