# Run as PYTHONSTARTUP, so that the slow imports happen while the reader is still reading.
# It runs in the reader's namespace, so it binds no name, not even a docstring.

if "ipykernel" in __import__("sys").modules:  # and not a prompt in one of JupyterLab's terminals
    __import__("scipy.stats")
    __import__("inferlab.live")
