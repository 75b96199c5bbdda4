// What the page does for PageHost: it queues input, and moves files and text in and out.

const page = (globalThis.page = {
  canvas: document.querySelector("canvas"),
  events: [],
  density: 1,
  refreshRate: null, // until it has been measured; 0 if it could not be
  pasted: "",
  controls: "{}",
  lost: false,
  words: null, // to open at the next turn
  turns: 0,
  hiddenUntil: 0,
  stateFile: "/state/window.json",
  storedState: null, // as it is in localStorage
  followed: null, // the words and the place that the address stands for

  say(text) {
    const notice = document.querySelector("#notice");
    notice.textContent = text;
    notice.hidden = !text;
  },
  takeWords() {
    if (++page.turns === 2 || page.words !== null) page.say("");
    const words = page.words;
    if (words !== null) (page.followed = null), loadState();
    page.words = null;
    return words;
  },
  // A hidden tab gets no turns, so the first ones after it must still be told.
  takeHidden: () => document.hidden || page.turns <= page.hiddenUntil,
  linkTo: (words) => `${location.href.split("#")[0]}#${encodeURIComponent(words).replaceAll("'", "%27")}`,
  wroteAddress: () => history.state?.framelab === true,
  // Another place, such as a scene or a lesson, is a new entry for Back. A link stays as it came until something changes.
  follow(words, place) {
    const before = page.followed;
    page.followed = { words, place };
    if (before && before.words !== words) {
      const isNewEntry = before.place !== place && window === top;
      history[isNewEntry ? "pushState" : "replaceState"]({ framelab: true }, "", page.linkTo(words));
    }
    saveState();
  },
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

// The window's state file is kept in localStorage. A page that may not use that forgets its state, as any page does.
function loadState() {
  saveState();
  try {
    FS.mkdirTree("/state");
    page.storedState = localStorage.getItem("framelab-window");
    if (page.storedState !== null) FS.writeFile(page.stateFile, page.storedState);
  } catch {}
}

function saveState() {
  try {
    for (const name of FS.readdir("/state").filter((name) => name.includes(".unread-"))) {
      localStorage.setItem(`framelab-${name}-${Date.now()}`, FS.readFile(`/state/${name}`, { encoding: "utf8" }));
      FS.unlink(`/state/${name}`);
    }
    const state = FS.readFile(page.stateFile, { encoding: "utf8" });
    if (state !== page.storedState) localStorage.setItem("framelab-window", (page.storedState = state));
  } catch {}
}

function readLink() {
  const bytes = unescape(location.hash.slice(1));
  page.words = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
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

// They go into the page's own memory, and no further.
async function openFiles(files) {
  const names = [];
  for (const file of [...files]) {
    // For one that cannot be read, this names nothing, and opening it says so.
    let name = `unreadable/${file.name}`;
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      FS.writeFile((name = nameFor(file.name, bytes)), bytes);
    } catch {}
    names.push(name);
  }
  // The files that come with a lecture are for its stops to open.
  const lecture = names.find((name) => /\.(md|markdown)$/i.test(name));
  for (const name of lecture ? [lecture] : names) queueEvent("file", { text: name });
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
      if (type === "pointerdown") page.canvas.setPointerCapture(event.pointerId), page.canvas.focus();
      const place = { x: event.clientX * page.density, y: event.clientY * page.density };
      queueEvent(type === "pointercancel" ? "pointerup" : type, { ...place, isTouch: event.pointerType === "touch" });
    }
  });
}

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
addEventListener("paste", (event) => (page.pasted = event.clipboardData.getData("text").replaceAll("\r", "")));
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
addEventListener("hashchange", readLink);
// Another tab has stored code, which this one must not write over.
addEventListener("storage", ({ key, newValue }) => {
  if (key === "framelab-window" && newValue && page.turns > 0) FS.writeFile(page.stateFile, (page.storedState = newValue));
});
addEventListener("pagehide", saveState);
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

readLink();
fitWindow();
measureRefreshRate();
