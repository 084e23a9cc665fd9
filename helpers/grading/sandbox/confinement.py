"""Confining a worker on Linux: Landlock for files, seccomp for sockets and other processes."""

import ctypes
import errno
import os
import signal
import site
import socket
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from helpers.paths import COURSE_ROOT, DATASETS, SOLUTIONS

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo
    /etc/ld.so.cache /etc/localtime /dev/urandom /proc/cpuinfo /proc/meminfo
    /sys/devices/system/cpu /sys/fs/cgroup
"""
# Landlock does not cover these: sockets, a file's attributes, and the ways to other processes.
_DENIED_CALLS = """
    socket connect bind io_uring_setup fork vfork execve execveat ptrace unshare setns bpf
    chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat truncate
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
    tkill pidfd_open pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo setpriority
    sched_setscheduler sched_setparam sched_setattr ioprio_set inotify_add_watch fanotify_init
    shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl
    mq_open mq_unlink memfd_create add_key request_key keyctl
"""
# fchmodat2, setxattrat, removexattrat and file_setattr, which an older libseccomp cannot name.
_DENIED_NUMBERS = (452, 463, 466, 469)
# These have the kernel signal another process, which Landlock stops only from ABI 6:
# F_SETOWN, F_SETSIG, F_SETOWN_EX, F_SETLEASE and F_NOTIFY, then FIOSETOWN and SIOCSPGRP.
_DENIED_COMMANDS = {"fcntl": (8, 10, 15, 1024, 1026), "ioctl": (0x8901, 0x8902)}
# The kernel ignores the upper half of these arguments.
_INT = 0xFFFFFFFF
_CLONE_THREAD = 0x10000
_CAPABILITIES_V3 = 0x20080522


def why_unavailable() -> str | None:
    if sys.platform != "linux":
        return "it needs Linux"
    try:
        import py_landlock
        import pyseccomp  # noqa: F401

        py_landlock.get_abi_version()
    except Exception as error:
        return f"it needs Landlock (Linux 5.13 or newer) and libseccomp ({error})"
    return None


class Confinement:
    """Worked out once, and applied in each worker."""

    def __init__(self, private: Collection[Path]) -> None:
        from py_landlock import AccessFs, Landlock

        libraries = [Path(p) for p in (*site.getsitepackages(), site.getusersitepackages())]
        libraries += [
            Path(p, lib) for p in (sys.prefix, sys.base_prefix) for lib in ("lib", "lib64")
        ]
        denied = {*private, COURSE_ROOT, SOLUTIONS}
        denied |= {library / "helpers" / "_course" for library in libraries}
        denied = {path.resolve() for path in denied if path.exists()}
        allowed = [*libraries, *map(Path, _SYSTEM.split()), _PACKAGE, DATASETS]
        roots = {path.resolve() for path in allowed if path.exists()}
        self._rules = rules = Landlock(strict=False)
        for path in {path for root in roots for path in _around(root, denied)}:
            listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
        # An import lists the folder first. This shows names, never what is in a file.
        searched = roots & {path.resolve() for path in (_PACKAGE, *map(Path, sys.path))}
        rules.add_path_rule(*searched, access=AccessFs.READ_DIR)
        rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)

    def apply(self, working_folder: Path) -> None:
        self._rules.allow_read("/proc/self").allow_read_write(working_folder).apply()
        _drop_privileges()
        filter_system_calls()


def _around(path: Path, denied: set[Path]) -> Iterator[Path]:
    """All of `path` but the denied parts. Landlock can only allow, so it gets their siblings."""
    if path in denied:
        return
    if not any(other.is_relative_to(path) for other in denied):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _around(child, denied)


def _drop_privileges() -> None:
    """Otherwise root, as in most containers, could lift its own limits."""
    header, nothing = (ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, nothing):
        raise OSError(ctypes.get_errno(), "Privileges could not be dropped")


def filter_system_calls() -> None:
    import pyseccomp as seccomp

    rules, deny = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for call in (*_DENIED_CALLS.split(), *_DENIED_NUMBERS):
        rules.add_rule(deny, call)
    # Threads are allowed. The flags of clone3 cannot be inspected, so libc is sent to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(deny, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    for call in ("kill", "tgkill"):
        rules.add_rule(deny, call, seccomp.Arg(0, seccomp.NE, os.getpid()))
        # So a worker that dies of SIGKILL was killed from outside, and is not to blame.
        number = seccomp.Arg(1 if call == "kill" else 2, seccomp.MASKED_EQ, _INT, signal.SIGKILL)
        rules.add_rule(deny, call, number)
    for call, commands in _DENIED_COMMANDS.items():
        for command in commands:
            rules.add_rule(deny, call, seccomp.Arg(1, seccomp.MASKED_EQ, _INT, command))
    # Before ABI 3, Landlock lets a file be emptied by opening it for anything but writing.
    # The flags of openat2 cannot be inspected.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "openat2")
    for call, position in (("open", 1), ("openat", 2)):
        for mask, flags in ((os.O_ACCMODE | os.O_TRUNC, os.O_TRUNC), (os.O_ACCMODE, os.O_ACCMODE)):
            rules.add_rule(deny, call, seccomp.Arg(position, seccomp.MASKED_EQ, mask, flags))
    for call in ("prlimit64", "sched_setaffinity"):
        rules.add_rule(deny, call, seccomp.Arg(0, seccomp.NE, 0))
    # asyncio needs a pair of streams. A pair of datagram sockets could write to any other.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.add_rule(deny, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, kind))
    rules.load()
