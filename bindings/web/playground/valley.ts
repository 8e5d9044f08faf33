// The world of `./dev demo`, with its railway and its road.

import type { Edit, Vec3, WorldSettings } from "berm";

export const valley: WorldSettings = { recipe: "alpine", seed: 5, withFoliage: true };

export const viewpoint: { eye: Vec3; target: Vec3 } = {
  eye: [-2680, 2230, 1050],
  target: [-2300, 2340, 1010],
};

export const lines: Edit[] = [
  {
    op: "corridor",
    name: "railway",
    half_width: 5,
    cut_slope: 1.25,
    fill_slope: 1.5,
    reach: 60,
    curve_radius: 1500,
    spans: "auto",
    points: [
      [-3051, 2517, 919.7],
      [-2760, 2365, 926.6],
      [-2200, 2305, 938.4],
      [-1960, 2228, 943.7],
      [-1805, 2138, 947.4],
    ],
  },
  {
    op: "corridor",
    name: "road",
    lanes: 2,
    half_width: 5,
    cut_slope: 1,
    fill_slope: 1.5,
    curve_radius: 30,
    profile: { max_grade: 0.12, vertical_radius: 300 },
    points: [
      [-2016, 2326],
      [-2042, 2254.3, 941.9],
      [-2060, 2203],
      [-2212, 2242],
      [-2186, 2372],
    ],
  },
];
