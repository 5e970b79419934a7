"""The system calls that confined code may make. All others fail, so a call new to the kernel is refused too."""

import errno
import os
from contextlib import suppress
from functools import cache

from grader.sandbox.limits import SandboxError

ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fsync fdatasync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate umask
    brk mmap munmap mremap mprotect madvise mbind membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack pause alarm setitimer getitimer
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu restart_syscall exit exit_group
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid getgroups
    flock sendto recvfrom getsockname getsockopt shutdown
"""
CLONE_THREAD = 0x10000


@cache
def compile_filter() -> bytes:
    """The seccomp program, ready for the kernel."""
    import fcntl
    import socket
    import termios

    try:
        import pyseccomp as seccomp
    except (ImportError, OSError, RuntimeError) as error:  # there is no libseccomp
        raise SandboxError(str(error)) from error

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    with suppress(OSError):  # libseccomp 2.5 and later make a tree of the rules, which is quicker to install
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)

    def allow_if(name: str, argument: int, mask: int, value: int) -> None:
        rules.add_rule(seccomp.ALLOW, name, seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value))

    for name in ALLOWED.split():
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
            rules.add_rule(seccomp.ALLOW, name)
    # Before Linux 6.2, Landlock lets O_RDONLY | O_TRUNC empty a file that may only be read.
    for name, flags in (("open", 1), ("openat", 2)):
        allow_if(name, flags, os.O_TRUNC, 0)
        allow_if(name, flags, os.O_ACCMODE, os.O_WRONLY)
        allow_if(name, flags, os.O_ACCMODE, os.O_RDWR)
    # F_SETOWN, among those left out, would signal another process.
    for command in (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL):
        allow_if("fcntl", 1, 0xFFFFFFFF, command)
    for command in (fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW):  # for SQLite
        allow_if("fcntl", 1, 0xFFFFFFFF, command)
    # For asyncio. A pair of stream sockets leads only to itself, where one of datagram sockets can send to any address.
    is_local, is_stream = (
        seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX),
        seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM),
    )
    rules.add_rule(seccomp.ALLOW, "socketpair", is_local, is_stream)
    for command in (termios.TCGETS, termios.TIOCGWINSZ, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow_if("ioctl", 1, 0xFFFFFFFF, command)
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))
    allow_if("clone", 0, CLONE_THREAD, CLONE_THREAD)
    # A filter cannot read clone3's flags; told that it does not exist, the C library uses clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    rules.add_rule(seccomp.ERRNO(errno.ENOTSUP), "listxattr")  # as on a disk without them, which `shutil.copy2` accepts
    # Not os.memfd_create, which some builds of Python lack. The program is far smaller than a pipe holds.
    read, write = os.pipe()
    with open(write, "wb") as sink:
        rules.export_bpf(sink)
    with open(read, "rb") as file:
        return file.read()
