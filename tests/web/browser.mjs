// Debian's Chromium, or the one that CHROMIUM names, with WebGL 2 in software.

import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

export function launch(flags = []) {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    ...flags,
  ];
  return chromium.launch({ executablePath, args });
}

/** `errors` gathers what the page throws or logs as an error, such as a shader that does not compile. */
export async function open(browser, server, viewport, path = "") {
  const page = await browser.newPage({ viewport });
  const errors = [];
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => {
    if (line.type() === "error" && !line.location().url.endsWith("favicon.ico"))
      errors.push(line.text());
  });
  await page.goto(server.resolvedUrls.local[0] + path);
  return { page, errors };
}

/** Saves a screenshot, and gives its pixels at some places, which are shares of its width and height. */
export async function look(page, name, places) {
  const png = await page.screenshot({ path: `${process.env.PICTURES}/${name}.png` });
  return page.evaluate(
    async ([base64, wanted]) => {
      const image = await createImageBitmap(
        await (await fetch(`data:image/png;base64,${base64}`)).blob(),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return wanted.map(([x, y]) => [
        ...context.getImageData(x * image.width, y * image.height, 1, 1).data,
      ]);
    },
    [png.toString("base64"), places],
  );
}

export const isGreen = ([red, green, blue]) => green > red && green > blue + 10;
export const isBlue = ([red, green, blue]) => blue > red + 10 && blue > green;
export const isGrey = ([red, green, blue]) =>
  Math.max(red, green, blue) - Math.min(red, green, blue) < 35;
