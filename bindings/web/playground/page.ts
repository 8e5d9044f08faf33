// The page's controls and messages. All that is shown goes in as text.

function element<Type extends Element>(selector: string, type: new () => Type): Type {
  const found = document.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

export const page = {
  canvas: element("canvas", HTMLCanvasElement),
  toolbar: element("#toolbar", HTMLFieldSetElement),
  brush: element("#brush", HTMLElement),
  radius: element("#radius", HTMLInputElement),
  radiusText: element("output", HTMLOutputElement),
  undo: element("#undo", HTMLButtonElement),
  redo: element("#redo", HTMLButtonElement),
  open: element("#open", HTMLButtonElement),
  file: element("#file", HTMLInputElement),
  download: element("#download", HTMLButtonElement),
  hint: element("#hint", HTMLElement),
  progress: element("#progress", HTMLElement),
  problem: element("#problem", HTMLElement),
};

export function chosenTool(): string {
  return element("[name=tool]:checked", HTMLInputElement).value;
}

export function say(text: string): void {
  page.hint.textContent = text;
  page.hint.hidden = text === "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** It stays until the next thing that the user does. */
export function complain(error: unknown): void {
  const message = messageOf(error);
  page.problem.textContent = message.charAt(0).toUpperCase() + message.slice(1);
  page.problem.hidden = false;
}

export function offerDownload(bytes: Uint8Array<ArrayBuffer>, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
