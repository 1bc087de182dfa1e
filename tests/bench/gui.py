"""The desktop application, in a real window on a virtual screen."""

import subprocess
from argparse import Namespace
from pathlib import Path

import product

SCREEN = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24"]
PROGRAM: list[object] = [*SCREEN, product.BUILD / "bin" / "gui_benchmark"]


def stalls(files: list[Path], _settings: Namespace) -> None:
    for path in files:
        print(f"\n{path.name}\n", flush=True)
        subprocess.run([str(word) for word in (*PROGRAM, path)], check=True)
