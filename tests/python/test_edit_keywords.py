import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_committed_keywords_are_current():
    script = runpy.run_path(str(ROOT / "scripts/edit_keywords.py"))
    is_current = script["OUTPUT"].read_text(encoding="utf-8") == script["generate"]()
    assert is_current, "the keywords are stale; regenerate them with scripts/edit_keywords.py"


PROGRAM = """\
from pathlib import Path
import numpy as np
import berm

world = berm.World.create()
world.apply("raise", at=(1, 2), radius=np.float64(8), amount=2.5)
world.apply("corridor", name="a", points=[(0, 0), {"at": (9, 9), "radius": 5}], spans="auto")
world.apply("corridor", name="a", points=np.zeros((2, 3)), half_width=4)
world.apply("class", path=[(1, 2), (3, 4)], radius=8, class_="rock")
world.apply("import", file=Path("a.tif"), nodata="none")
world.apply("sea", level=None)
world.apply(world.snapshot().feature("a"))
world.apply([{"op": "sea", "level": 3}])
world.apply("raise", at=(1, 2), radius=8, amount=1, hardnes=1)  # wrong
world.apply("raise", at=(1, 2), radius=8)  # wrong
world.apply("raise", at=(1, 2), radius="8", amount=1)  # wrong
world.apply("class", at=(1, 2), radius=8, class_="gravle")  # wrong
world.apply("rise", at=(1, 2), radius=8, amount=1)  # wrong
"""


def test_mypy_takes_the_right_keywords_and_no_others(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    (tmp_path / "program.py").write_text(PROGRAM)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("MYPYPATH", str(ROOT / "bindings/python"))
    report = mypy.run(["--strict", "program.py"])[0]
    found = {int(line) for line in re.findall(r"^program.py:(\d+): error", report, re.MULTILINE)}
    assert found == {n for n, line in enumerate(PROGRAM.splitlines(), 1) if "# wrong" in line}
