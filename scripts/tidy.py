"""Runs clang-tidy on each command of a build, but not on those that have passed as they are now.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER [FLAG...]. Flags go to clang-tidy: --fix, say.

A pass is remembered by a hash of all that it depends on: clang-tidy, its settings, the command, and
every file that the command reads. The checkout's own path is left out, so any checkout can use it.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD, CACHE = Path(sys.argv[1]), Path(sys.argv[2])
COMMANDS = BUILD / "compile_commands.json"
# The commands are g++'s, and clang takes the files of a group for one.
IGNORED_WARNINGS = ["unknown-warning-option", "c2y-extensions", "deprecated-declarations", "shadow"]
TIDY = [
    "clang-tidy-22",
    "--quiet",
    f"--config-file={ROOT / '.clang-tidy'}",
    "--extra-arg=-fno-caret-diagnostics",
    "--extra-arg=-ferror-limit=0",
    *(f"--extra-arg=-Wno-{warning}" for warning in IGNORED_WARNINGS),
    *sys.argv[3:],
]


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(bytes(ROOT), b"")).hexdigest()


@functools.cache
def digest_of_file(file: str) -> str:
    return digest(Path(file).read_bytes())


def files_read() -> dict[str, list[str]]:
    """For each source, all of the files that compiling it reads."""
    scan = [
        "clang-scan-deps-22",
        f"--compilation-database={COMMANDS}",
        "--format=experimental-full",
    ]
    units = json.loads(subprocess.run(scan, stdout=subprocess.PIPE, check=True).stdout)
    return {
        command["input-file"]: command["file-deps"]
        for unit in units["translation-units"]
        for command in unit["commands"]
    }


def passes(source: str, receipt: Path) -> bool:
    done = subprocess.run([*TIDY, "-p", BUILD, source], capture_output=True, text=True)
    if done.returncode == 0:
        receipt.touch()
    else:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY[0], "--version"], text=True).splitlines()[0]
    settings = [version, *TIDY, digest_of_file(str(ROOT / ".clang-tidy"))]
    reads = files_read()
    receipts = {}
    for entry in json.loads(COMMANDS.read_text()):
        files = [f"{file} {digest_of_file(file)}" for file in reads[entry["file"]]]
        key = digest("\n".join([*settings, entry["command"], *files]).encode())
        receipts[entry["file"]] = CACHE / key

    changed = [source for source, receipt in receipts.items() if not receipt.exists()]
    print(f"tidy: {len(changed)} of {len(receipts)} groups of files have changed", flush=True)
    # The largest go first, so that no core is idle at the end.
    changed.sort(key=lambda source: -sum(file.endswith(".cpp") for file in reads[source]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(source, receipts[source]), changed))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
