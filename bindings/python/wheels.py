"""The build backend that pip calls (PEP 517). It runs CMake, and needs no package to do so."""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = re.findall(r"project\(berm VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[
    0
]
SOURCES = [
    "CMakeLists.txt",
    "LICENSE",
    "README.md",
    "pyproject.toml",
    "bindings",
    "cmake",
    "include",
    "src",
]


def metadata() -> bytes:
    lines = [
        "Metadata-Version: 2.1",
        "Name: berm",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        "License: MIT",
        f"Requires-Python: {PROJECT['requires-python']}",
        *(f"Requires-Dist: {name}" for name in PROJECT["dependencies"]),
    ]
    for extra, names in PROJECT["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += (f'Requires-Dist: {name}; extra == "{extra}"' for name in names)
    return "\n".join([*lines, ""]).encode()


def pack(package: Path, folder: Path) -> str:
    """Makes a wheel of a package that has been built, and gives its name."""
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    info = f"berm-{VERSION}.dist-info"
    files = {
        f"berm/{file.name}": file.read_bytes()
        for file in sorted(package.iterdir())
        if file.is_file()
    }
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: berm\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = folder / f"berm-{VERSION}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    options = [
        f"-DCMAKE_BUILD_TYPE={os.environ.get('CMAKE_BUILD_TYPE', 'Release')}",
        f"-DPython_EXECUTABLE={sys.executable}",
        "-DBERM_PYTHON=ON",
        *(f"-DBERM_{part}=OFF" for part in ("CLI", "C", "BULLET", "EXAMPLES", "INSTALL")),
    ]
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", str(ROOT), "-B", build, *options], check=True)
        subprocess.run(
            ["cmake", "--build", build, "--parallel", str(os.cpu_count() or 1)], check=True
        )
        return pack(Path(build, "python", "berm"), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"berm-{VERSION}"
    with tarfile.open(Path(sdist_directory, f"{name}.tar.gz"), "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{name}/{source}")
        with tempfile.NamedTemporaryFile(buffering=0) as info:
            info.write(metadata())
            archive.add(info.name, f"{name}/PKG-INFO")
    return f"{name}.tar.gz"


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), Path(sys.argv[2])))
