"""Confine a process before it runs a student's code. docs/grading.md gives the limits."""

import contextlib
import ctypes
import errno
import os
import signal
import socket
import sys
import sysconfig
from pathlib import Path

import bayesnb

PACKAGE = Path(bayesnb.__file__).parent
MEMORY_BYTES = 2 * 2**30  # beyond what the libraries have already taken
FILE_BYTES = 64 * 2**20

# Computing, threads, and files, which Landlock then restricts. All else is refused, so
# that there is no new process, connection or signal, and no change of a file's mode.
SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync brk mmap munmap mremap mprotect madvise futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid gettid getuid geteuid getgid getegid getrlimit getrandom uname sysinfo
    sched_getaffinity sched_yield poll ppoll select pselect6 epoll_create1 epoll_ctl
    epoll_wait epoll_pwait getsockname sendto recvfrom
"""


def readable_folders() -> list[Path]:
    """Python's libraries and this package, but not the folders that merely hold them."""
    folders = [
        PACKAGE,
        *(Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")),
        *(
            Path(each)
            for each in sys.path
            if each.endswith(("site-packages", "dist-packages"))
        ),
        *(
            Path(root, lib)
            for root in (sys.base_prefix, "/usr", "/")
            for lib in ("lib", "lib64")
        ),
    ]
    return sorted({folder.resolve() for folder in folders if folder.is_dir()})


def limit_resources() -> None:
    """Cap memory and file sizes, and end with the parent, where the system allows it."""
    if sys.platform == "linux":
        import resource

        pages = int(Path("/proc/self/statm").read_text().split()[0])
        for limit, most in (
            (resource.RLIMIT_AS, pages * resource.getpagesize() + MEMORY_BYTES),
            (resource.RLIMIT_FSIZE, FILE_BYTES),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError):  # a lower limit is in force already
                resource.setrlimit(limit, (most, most))
        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)


def confine(scratch: Path, readable: list[Path]) -> None:
    """From now on, read only `readable`, write only `scratch`, and reach nothing else."""
    import nono_py

    allowed, mode = nono_py.CapabilitySet(), nono_py.AccessMode
    for folder in readable:
        allowed.allow_path(str(folder), mode.READ)
    allowed.allow_path(str(scratch), mode.READ_WRITE)
    allowed.allow_file(os.devnull, mode.READ_WRITE)
    if Path("/etc/ld.so.cache").exists():
        allowed.allow_file("/etc/ld.so.cache", mode.READ)
    if sys.platform != "linux":
        allowed.block_network()  # on Linux, no socket can be made in the first place
    nono_py.apply(allowed)
    if sys.platform == "linux":
        _filter_system_calls()


def _filter_system_calls() -> None:
    import fcntl

    import pyseccomp as seccomp

    def masked(position: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, name)
    # Older Landlock lets a file that is opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        for mask, value in ((os.O_TRUNC, 0), (3, os.O_WRONLY), (3, os.O_RDWR)):
            rules.add_rule(seccomp.ALLOW, name, masked(flags, mask, value))
    for command in (*range(fcntl.F_SETFL + 1), fcntl.F_DUPFD_CLOEXEC):
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    rules.add_rule(
        seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0)
    )  # only to read
    # asyncio, which IPython uses, talks to itself over a non-blocking stream pair.
    rules.add_rule(seccomp.ALLOW, "socketpair", masked(1, 0xF, socket.SOCK_STREAM))
    for request in (0x5421, 0x5451):  # FIONBIO and FIOCLEX
        rules.add_rule(seccomp.ALLOW, "ioctl", seccomp.Arg(1, seccomp.EQ, request))
    # A filter cannot see clone3's flags, so the C library is sent back to clone.
    clone_thread = 0x10000
    rules.add_rule(seccomp.ALLOW, "clone", masked(0, clone_thread, clone_thread))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.load()
