"""Settings for a kernel that the course starts for itself."""

import os
import tempfile
import uuid

from traitlets.config import Config

# A folder of its own, since a socket's path may have only about 100 characters.
_sockets = tempfile.TemporaryDirectory()


def without_ports() -> Config:
    """Two kernels may choose the same port, and any account could listen to it.

    Windows has no other kind of socket.
    """
    sockets = {"transport": "ipc", "ip": f"{_sockets.name}/{uuid.uuid4().hex[:8]}"}
    return Config(KernelManager={} if os.name == "nt" else sockets)
