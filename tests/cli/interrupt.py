"""interrupt.py SIGNAL MODIFY|CREATE FOLDER COMMAND...

Runs the command, and has the kernel signal it when it first writes to, or names, a file in the folder.
"""

import fcntl
import os
import signal
import sys

name, event, folder, *command = sys.argv[1:]
watch = os.open(folder, os.O_RDONLY)
os.set_inheritable(watch, True)
fcntl.fcntl(watch, fcntl.F_SETSIG, signal.Signals[name])
fcntl.fcntl(watch, fcntl.F_NOTIFY, getattr(fcntl, f"DN_{event}"))
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execvp(command[0], command)
