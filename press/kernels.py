"""Start each kernel as a fork of one process that has imported the libraries.

Those imports take as long as a short notebook. A fork has them at once, and still shares no state
with any other notebook. It is safe only on Linux; elsewhere kernels start as usual.
Run as a script, this file is that process.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from threading import Lock
from typing import Any, TypeVar

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.manager import KernelManager
from jupyter_client.provisioning import LocalProvisioner

LIBRARIES = (
    "imblearn.pipeline",
    "matplotlib.pyplot",
    "pandas",
    "scipy.stats",
    "sklearn.ensemble",
    "sklearn.model_selection",
)
Manager = TypeVar("Manager", bound=KernelManager)
_asking = Lock()


def forking(manager: Manager) -> Manager:
    """The manager, set to fork its kernel."""
    if sys.platform == "linux":
        manager.provisioner = _Provisioner(kernel_spec=manager.kernel_spec, parent=manager)
    return manager


class _Fork(psutil.Process):
    """As much of `Popen` as Jupyter uses, for a process that is not our own child."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        return None if self.is_running() else 0

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            super().send_signal(number)


class _Provisioner(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **settings: Any) -> KernelConnectionInfo:
        request = [cmd[cmd.index("-f") :], str(settings["cwd"]), settings["env"]]
        with _asking:
            parent = _parent()
            print(json.dumps(request), file=parent.stdin, flush=True)
            self.pid = self.pgid = int(parent.stdout.readline())
        self.process = _Fork(self.pid)
        return self.connection_info


@cache
def _parent() -> Any:
    """The process that forks. It ends when its input does, and its kernels with it."""
    parent = subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # Ctrl+C is for the command, which then stops its kernels
    )
    atexit.register(parent.communicate)
    return parent


def _reap(*_: object) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _serve() -> None:
    # The first to be registered runs last. It spares each fork the freeing of every module.
    atexit.register(os._exit, 0)
    gc.disable()  # imports leave little garbage
    # Imported in a kernel, Matplotlib and pandas would choose these two for themselves.
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    import_module("pandas").set_option("display.max_columns", 20)
    for name in LIBRARIES:
        import_module(name)
    from ipykernel.kernelapp import launch_new_instance

    gc.freeze()  # or each fork's collector would copy all that memory
    gc.enable()
    signal.signal(signal.SIGCHLD, _reap)
    own_id = os.getpid()
    for line in sys.stdin:
        if kernel_id := os.fork():
            print(kernel_id, flush=True)
            continue
        arguments, folder, variables = json.loads(line)
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        os.chdir(folder)
        os.environ.update(variables)
        launch_new_instance(arguments, parent_handle=own_id)
        return


if __name__ == "__main__":
    _serve()
