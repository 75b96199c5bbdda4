// What the page does for PageHost: it queues input, and moves files and text in and out. storage.js adds
// what it keeps.

const page = (globalThis.page = {
  canvas: document.querySelector("canvas"),
  typing: document.querySelector("textarea"), // unseen; only a text field is told what dead keys compose
  events: [],
  density: 1,
  refreshRate: null, // until it has been measured; 0 if it could not be
  pasted: "",
  controls: "{}",
  lost: false,
  turns: 0,
  hiddenUntil: 0,

  say(text) {
    const notice = document.querySelector("#notice");
    notice.textContent = text;
    notice.hidden = !text;
  },
  // A hidden tab gets no turns, so the first ones after it must still be told.
  takeHidden: () => document.hidden || page.turns <= page.hiddenUntil,
  linkTo: (words) => `${location.href.split("#")[0]}#${encodeURIComponent(words).replaceAll("'", "%27")}`,
  copy(text) {
    page.pasted = text;
    const fallBack = () => prompt("Copy this:", text);
    navigator.clipboard ? navigator.clipboard.writeText(text).catch(fallBack) : fallBack();
  },
  setFullScreen(on) {
    (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
  },
  pickFile: () => document.querySelector("input").click(),
  download(path, name) {
    const href = URL.createObjectURL(new Blob([FS.readFile(path)]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
});

function queueEvent(type, details) {
  page.events.push({ type, x: 0, y: 0, notches: 0, key: "", place: "", text: "", ...details });
}

function fitWindow() {
  page.density = devicePixelRatio;
  page.canvas.width = Math.max(Math.round(page.canvas.clientWidth * page.density), 16);
  page.canvas.height = Math.max(Math.round(page.canvas.clientHeight * page.density), 16);
  queueEvent("exposure");
}

// A page cannot ask for the refresh rate, so it times some refreshes before it has anything to draw.
async function measureRefreshRate() {
  const times = [];
  while (times.length < 20) times.push(await new Promise(requestAnimationFrame));
  const intervals = times.slice(1).map((time, at) => time - times[at]);
  const median = [...intervals].sort((a, b) => a - b)[intervals.length >> 1];
  const regular = intervals.filter((interval) => Math.abs(interval - median) < 0.3 * median);
  const rate = (1000 * regular.length) / regular.reduce((sum, interval) => sum + interval, 0);
  const usual = [50, 60, 72, 75, 85, 90, 100, 120, 144, 165, 170, 180, 200, 240, 360];
  page.refreshRate = usual.find((known) => Math.abs(rate / known - 1) < 0.014) ?? (rate > 48 ? Math.round(rate) : 0);
}

// The name itself, unless another file has it: then "log (2).csv" and so on.
function nameFor(name, bytes) {
  for (let number = 1; ; ++number) {
    const candidate = number === 1 ? name : name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
    const { exists, object } = FS.analyzePath(candidate);
    const held = exists && FS.isFile(object.mode) && FS.readFile(candidate);
    if (!exists || (held.length === bytes.length && held.every((byte, at) => byte === bytes[at]))) return candidate;
  }
}

const newestOfName = new Map();
const droppedNames = new Map(); // by the path that each file was given

// They go into the page's own memory, and no further.
async function openFiles(files) {
  const names = [];
  let lecture = null;
  for (const file of [...files]) {
    // For one that cannot be read, this names nothing, and opening it says so.
    let name = `unreadable/${file.name}`;
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      FS.writeFile((name = nameFor(file.name, bytes)), bytes);
      newestOfName.set(file.name, `/${name}`);
      droppedNames.set(`/${name}`, file.name);
      if (/\.(md|markdown)$/i.test(name)) lecture ??= file.name;
    } catch {}
    names.push(name);
  }
  // The files that come with a lecture are for its stops to open.
  for (const name of lecture ? [`${folderOfNewestFiles()}/${lecture}`] : names) queueEvent("file", { text: name });
}

// A new folder in which each name stands for the last file that was dropped under it.
function folderOfNewestFiles() {
  let number = 1;
  while (FS.analyzePath(`lecture-${number}`).exists) ++number;
  FS.mkdir(`lecture-${number}`);
  for (const [name, path] of newestOfName) FS.symlink(path, `lecture-${number}/${name}`);
  return `lecture-${number}`;
}

// One finger is the mouse. With a second, moving it up and down is the wheel.
let secondFingerY = 0;
for (const type of ["pointermove", "pointerdown", "pointerup", "pointercancel", "pointerleave"]) {
  page.canvas.addEventListener(type, (event) => {
    if (!event.isPrimary) {
      if (type === "pointermove") queueEvent("wheel", { notches: (event.clientY - secondFingerY) / 60 });
      secondFingerY = event.clientY;
    } else if (type === "pointerleave" && event.pointerType === "touch") {
      // The pointer stays where the finger lifted, so that what it tapped can be read.
    } else if (event.button <= 0) {
      if (type === "pointerdown") page.canvas.setPointerCapture(event.pointerId);
      const place = { x: event.clientX * page.density, y: event.clientY * page.density };
      queueEvent(type === "pointercancel" ? "pointerup" : type, { ...place, isTouch: event.pointerType === "touch" });
    }
  });
}

page.canvas.addEventListener("focus", () => page.typing.focus({ preventScroll: true }));

page.canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  queueEvent("wheel", { notches: -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3) });
});

page.canvas.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  // A finger that rests on a slider is not asking to reset it.
  if (event.pointerType === "touch") return;
  queueEvent("contextmenu", { x: event.clientX * page.density, y: event.clientY * page.density });
});

// No keyup comes for a key that is let go while the page lacks the focus, or on macOS, while Command is held.
const heldKeys = new Map();
function releaseKeys() {
  for (const key of heldKeys.values()) queueEvent("keyup", key);
  heldKeys.clear();
}
addEventListener("blur", releaseKeys);
for (const type of ["keydown", "keyup"]) {
  addEventListener(type, (event) => {
    if (event.isComposing || event.key === "Dead" || event.key === "Process") return;
    const ctrl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const key = { key: event.key, place: event.code.startsWith("Key") ? event.code.slice(3) : "" };
    queueEvent(type, { ...key, repeats: event.repeat, ctrl, shift: event.shiftKey, alt: event.altKey });
    type === "keydown" ? heldKeys.set(event.code, key) : heldKeys.delete(event.code);
    if (type === "keyup" && event.key === "Meta") releaseKeys();
    if (type === "keydown" && !ctrl && [...event.key].length === 1) queueEvent("text", { text: event.key });
    // The browser keeps its other shortcuts, such as reload and paste.
    if (ctrl ? /^[asyz]$/i.test(event.key) : event.key !== "F5") event.preventDefault();
  });
}
for (const type of ["input", "compositionend"]) {
  page.typing.addEventListener(type, (event) => {
    if (event.isComposing || !page.typing.value) return;
    queueEvent("text", { text: page.typing.value });
    page.typing.value = "";
  });
}
addEventListener("paste", (event) => {
  event.preventDefault();
  page.pasted = event.clipboardData.getData("text");
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});
document.querySelector("input").addEventListener("change", async ({ target }) => {
  await openFiles(target.files);
  target.value = "";
});
document.addEventListener("visibilitychange", () => (page.hiddenUntil = page.turns + 1));
addEventListener("resize", fitWindow);

page.canvas.addEventListener("webglcontextlost", (event) => {
  event.preventDefault();
  page.lost = true;
  page.say("The graphics were lost. Waiting for the browser to give them back…");
});
page.canvas.addEventListener("webglcontextrestored", () => {
  const context = page.canvas.getContext("webgl2");
  context.getSupportedExtensions().forEach((name) => /float|renderer_info/.test(name) && context.getExtension(name));
  // After the loop has had a turn in which to let go of the old ones.
  requestAnimationFrame(() => requestAnimationFrame(() => (page.lost = false)));
});

if (window === top) page.typing.focus();
fitWindow();
measureRefreshRate();
