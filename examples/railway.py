"""Berm from Python: cuts a railway through some hills, asks about it, and draws it."""

import numpy as np

import berm

world = berm.World.create("hills", seed=7, with_foliage=True)
world.apply("corridor", name="line", points=[(0, 0, 110), (900, 120, 125)])

ground = world.snapshot()
heights = ground.heights(np.linspace((0, 0), (900, 120), 11))
print(f"The formation is at {heights[5]} m, after {ground.quantities('line').cut_m3:.0f} m3 of cut")
ground.render(size=(640, 360)).save("railway.png")
world.save_as("railway.berm", replace=True)
