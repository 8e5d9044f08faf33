// What a drag over the ground does. Each step of one waits for the step before it.

import type { Corridor, Edit, Remote, Streamer, Vec2, Vec3, World } from "berm";

import { messageOf, page, say } from "./page.js";

export interface Site {
  world: Remote<World>;
  streamer: Remote<Streamer>;
  showGuide: (points: Vec3[]) => void;
}

export interface Drag {
  /** `seconds` is the time since the last call. */
  move: (at: Vec3, seconds: number) => Promise<void>;
  finish: () => Promise<void>;
  cancel: () => Promise<void>;
}

export interface Tool {
  hint: string;
  hasBrush?: boolean;
  /** One with none turns the camera. */
  start?: (site: Site, at: Vec3) => Promise<Drag>;
}

type Dab = (brush: { at: Vec2; radius: number }, seconds: number, firstHeight: number) => Edit;

function brush(label: string, dab: Dab): Tool {
  return {
    hint: `Hold and drag to ${label} the ground. The trees follow it.`,
    hasBrush: true,
    async start({ world }, first) {
      await world.beginStroke(label);
      return {
        async move([x, y], seconds) {
          await world.apply(
            dab({ at: [x, y], radius: page.radius.valueAsNumber }, seconds, first[2]),
          );
        },
        finish: world.endStroke,
        cancel: world.cancelStroke,
      };
    },
  };
}

function counted(count: number, thing: string): string {
  return `${count || "no"} ${thing}${count === 1 ? "" : "s"}`;
}

/** The line follows the drag, with a corner every `leg` metres, and is previewed as it goes. */
function line(kind: string, leg: number, design: Partial<Corridor>): Tool {
  return {
    hint: `Drag to lay a ${kind}. It gets tunnels and bridges where it needs them.`,
    async start({ world, streamer, showGuide }, [startX, startY]) {
      const taken = await world.ground.names("features");
      let number = 1;
      while (taken.includes(`${kind} ${number}`)) ++number;
      const name = `${kind} ${number}`;
      const corners: Vec2[] = [[startX, startY]];
      let corridor: Corridor | undefined;
      let last: Vec2 = [startX, startY];
      let summary = "";

      const preview = async (edit: Corridor) => {
        const ghost = await world.ground.with(edit);
        const [features, stations] = await Promise.all([
          ghost.features(),
          ghost.stations(name, 10),
          streamer.show(ghost),
          ghost.dispose(),
        ]);
        showGuide(stations.map(({ position }) => position));
        const { length, spans } = features[features.length - 1];
        const count = (wanted: string) =>
          counted(spans.filter((span) => span.kind === wanted).length, wanted);
        return `${length.toFixed(0)} m, with ${count("tunnel")} and ${count("bridge")}`;
      };

      return {
        async move([x, y]) {
          const away = ([fromX, fromY]: Vec2) => Math.hypot(x - fromX, y - fromY);
          if (away(last) < 1) return;
          last = [x, y];
          // Going back over the line takes its corners away again.
          while (corners.length > 1 && away(corners[corners.length - 2]) < 1.3 * leg) corners.pop();
          const points = [...corners, last];
          if (away(corners[corners.length - 1]) > leg) corners.push(last);
          corridor =
            away(corners[0]) < 10 ? undefined : { ...design, op: "corridor", name, points };
          try {
            if (!corridor) return;
            summary = await preview(corridor);
            say(`${summary}. Let go to lay it, or press Esc.`);
          } catch (error) {
            say(messageOf(error));
          }
        },
        async finish() {
          try {
            if (!corridor) return;
            await world.apply(corridor, { label: name });
            say(`Laid ${name}: ${summary}.`);
          } finally {
            await streamer.show(null);
          }
        },
        cancel: () => streamer.show(null),
      };
    },
  };
}

const strengthOver = (seconds: number) => Math.min(1, 4 * seconds);

export const tools: Record<string, Tool> = {
  fly: {
    hint: "Drag to look. Scroll, or use W A S D and Q E, to fly. With any other tool, drag with the right button to look.",
  },
  raise: brush("raise", (own, seconds) => ({
    op: "raise",
    ...own,
    hardness: 0,
    amount: 0.6 * own.radius * seconds,
  })),
  lower: brush("lower", (own, seconds) => ({
    op: "raise",
    ...own,
    hardness: 0,
    amount: -0.6 * own.radius * seconds,
  })),
  smooth: brush("smooth", (own, seconds) => ({
    op: "smooth",
    ...own,
    strength: strengthOver(seconds),
  })),
  flatten: brush("flatten", (own, seconds, height) => ({
    op: "flatten",
    ...own,
    height,
    strength: strengthOver(seconds),
  })),
  railway: line("railway", 250, {
    half_width: 5,
    curve_radius: 400,
    profile: { max_grade: 0.035 },
    spans: "auto",
  }),
  road: line("road", 80, {
    lanes: 2,
    half_width: 5,
    curve_radius: 60,
    profile: { max_grade: 0.1, vertical_radius: 300 },
    spans: "auto",
  }),
};
