"""Runs the program that each folder's Procfile names, in a fork of its own, and prints what each printed."""

import contextlib
import io
import json
import os
import runpy
import sys

# The programs use these. Loading them before the fork saves most of the time.
import dataclasses, pathlib, pkgutil, typing, unittest.mock  # noqa: E401, F401


def run(folder):
    os.chdir(folder)
    script = os.path.abspath(pathlib.Path("Procfile").read_text().split()[-1])
    sys.path[0] = os.path.dirname(script)
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output):
            runpy.run_path(script, run_name="__main__")
    except BaseException as error:
        return {"output": output.getvalue(), "error": f"{type(error).__name__}: {error}"}
    return {"output": output.getvalue()}


def run_apart(folder):
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        with open(writing, "w") as pipe:
            json.dump(run(folder), pipe)
        os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        result = json.load(pipe)
    os.waitpid(child, 0)
    return result


sys.dont_write_bytecode = True
json.dump([run_apart(folder) for folder in json.load(sys.stdin)], sys.stdout)
