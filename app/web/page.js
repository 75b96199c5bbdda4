// What the page does for PageHost: it queues input, and moves files and text in and out.

const page = (globalThis.page = {
  canvas: document.querySelector("canvas"),
  events: [],
  density: 1,
  pasted: "",
  controls: "{}",
  lost: false,
  words: null, // to open at the next turn
  turns: 0,
  hiddenUntil: 0,

  say(text) {
    const notice = document.querySelector("#notice");
    notice.textContent = text;
    notice.hidden = !text;
  },
  takeWords() {
    if (++page.turns === 2 || page.words !== null) page.say("");
    const words = page.words;
    page.words = null;
    return words;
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

// They go into the page's own memory, and no further.
async function openFiles(files) {
  for (const file of [...files]) {
    try {
      FS.writeFile(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch {
      // Opening it says that it cannot be read.
    }
    queueEvent("file", { text: file.name });
  }
}

// One finger is the mouse. With a second, moving it up and down is the wheel.
let secondFingerY = 0;
for (const type of ["pointermove", "pointerdown", "pointerup", "pointercancel", "pointerleave"]) {
  page.canvas.addEventListener(type, (event) => {
    if (!event.isPrimary) {
      if (type === "pointermove") queueEvent("wheel", { notches: (event.clientY - secondFingerY) / 60 });
      secondFingerY = event.clientY;
    } else if (event.button <= 0) {
      if (type === "pointerdown") page.canvas.setPointerCapture(event.pointerId), page.canvas.focus();
      const place = { x: event.clientX * page.density, y: event.clientY * page.density };
      queueEvent(type === "pointercancel" ? "pointerup" : type, place);
    }
  });
}

page.canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  queueEvent("wheel", { notches: -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3) });
});

for (const type of ["keydown", "keyup"]) {
  addEventListener(type, (event) => {
    const ctrl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const place = event.code.startsWith("Key") ? event.code.slice(3) : "";
    queueEvent(type, { key: event.key, place, repeats: event.repeat, ctrl, shift: event.shiftKey, alt: event.altKey });
    if (type === "keydown" && !ctrl && [...event.key].length === 1) queueEvent("text", { text: event.key });
    if (!ctrl && event.key !== "F5") event.preventDefault();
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
