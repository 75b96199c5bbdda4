// What the page keeps, so that reload, Back and the next visit find the window as it was.
//
//   localStorage     the window's state file, with the typed code
//   sessionStorage   the window's state for each entry of this tab's history
//   IndexedDB        the files that those states name, for each visit
//
// A page that may not use these forgets, as any page does.

const mostBytesOfFiles = 64 << 20;
const visitsKept = 5;

const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;
function attempt(work) {
  try {
    return work();
  } catch {}
}

// A link begins a visit of its own. With none, the page goes on with the last.
const visits = attempt(() => JSON.parse(localStorage.getItem("framelab-visits"))) ?? [];
const visit = history.state?.visit ?? (location.hash ? null : visits[0]) ?? newId();
let entry = null; // the id of the history's entry that is shown
let wantedEntry = null; // to open at the next turn
let followedWords = null;
let savedAt = null; // the state file's time when localStorage last had its text
let filesAreBack = false;
const keptFiles = new Map(); // the size and time of each, by its path; the one that was in use last is the last
const tooLarge = new Set();

const fileStore = new Promise((resolve, reject) => {
  const request = indexedDB.open("framelab", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  request.onsuccess = () => resolve(() => request.result.transaction("files", "readwrite").objectStore("files"));
  request.onerror = reject;
});
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);
const stampOf = (path) => (({ size, mtime }) => ({ size, time: +mtime }))(FS.stat(path));

async function bringFilesBack() {
  const request = (await fileStore)().getAll(filesOf(visit));
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  for (const { path, bytes, name } of request.result.sort((a, b) => a.time - b.time)) {
    FS.mkdirTree(path.replace(/[^/]*$/, ""));
    FS.writeFile(path, bytes);
    keptFiles.set(path, stampOf(path));
    newestOfName.set(name, path);
    droppedNames.set(path, name);
  }
}

function tagEntry(change, address) {
  attempt(() => history[change]({ entry, visit, scale: history.state?.scale }, "", address));
}

function loadStateFile(text) {
  FS.mkdirTree("/state");
  if (text) FS.writeFile(page.stateFile, text), (savedAt = stampOf(page.stateFile).time);
}

Object.assign(page, {
  stateFile: "/state/window.json",

  // The entry's own state if it has one, and else its link.
  readEntry() {
    const bytes = unescape(location.hash.slice(1));
    entry = history.state?.entry ?? newId();
    tagEntry("replaceState");
    wantedEntry = {
      words: new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))),
      state: attempt(() => sessionStorage.getItem(`framelab-entry-${entry}`)) ?? "",
    };
  },
  takeEntry() {
    if (++page.turns === 1) {
      attempt(() => loadStateFile(localStorage.getItem("framelab-window")));
      bringFilesBack().catch(() => {}).then(() => (filesAreBack = true));
    }
    if (!filesAreBack || !wantedEntry) return null;
    const taken = wantedEntry;
    wantedEntry = followedWords = null;
    page.say("");
    if (matchMedia("(pointer: coarse)").matches) queueEvent("pointermove", { x: -1, y: -1, isTouch: true });
    return taken;
  },
  scaleOfEntry: () => history.state?.scale ?? 1,
  // A frame must not fill the history of the page around it.
  addEntry() {
    if (window === top) (entry = newId()), tagEntry("pushState");
  },
  // A link stays as it came until something changes.
  follow(words, scale) {
    if (followedWords !== null && followedWords !== words) {
      attempt(() => history.replaceState({ entry, visit, scale }, "", page.linkTo(words)));
    } else if (history.state?.scale !== scale) {
      attempt(() => history.replaceState({ entry, visit, scale }, ""));
    }
    followedWords = words;
  },
  // Where there is no room, the oldest entries lose their states, and open from their links.
  keepState(state) {
    const key = `framelab-entry-${entry}`;
    const others = attempt(() => Object.keys(sessionStorage).filter((other) => other.startsWith("framelab-entry-")).sort());
    for (const oldest of [null, key, ...(others ?? [])]) {
      if (oldest) attempt(() => sessionStorage.removeItem(oldest));
      if (attempt(() => (sessionStorage.setItem(key, state), true))) return;
    }
  },
  // Files that are no longer in use make room. Gives the names of those that newly do not fit.
  keepFiles(paths) {
    const refused = [];
    const sizeOf = (some) => some.reduce((sum, path) => sum + (keptFiles.get(path)?.size ?? 0), 0);
    for (const path of paths) {
      const stamp = attempt(() => stampOf(path));
      if (!stamp) continue;
      const isKept = stamp.time === keptFiles.get(path)?.time;
      keptFiles.delete(path);
      if (sizeOf([...new Set(paths)]) + stamp.size > mostBytesOfFiles) {
        if (!tooLarge.has(path)) refused.push(path.split("/").pop());
        tooLarge.add(path);
        continue;
      }
      keptFiles.set(path, stamp);
      if (isKept) continue;
      const file = { path, bytes: FS.readFile(path), time: stamp.time, name: droppedNames.get(path) ?? path.split("/").pop() };
      fileStore.then((store) => store().put(file, [visit, path])).catch(() => {});
    }
    for (const old of [...keptFiles.keys()]) {
      if (paths.includes(old) || sizeOf([...keptFiles.keys()]) <= mostBytesOfFiles) continue;
      keptFiles.delete(old);
      fileStore.then((store) => store().delete([visit, old])).catch(() => {});
    }
    return refused.join(" and ");
  },
  // In the turn in which the file was written, so that another tab's cannot come between. False if storage is full.
  saveState() {
    try {
      for (const name of FS.readdir("/state").filter((name) => name.includes(".unread-"))) {
        localStorage.setItem(`framelab-${name}-${Date.now()}`, FS.readFile(`/state/${name}`, { encoding: "utf8" }));
        FS.unlink(`/state/${name}`);
      }
      if (savedAt === stampOf(page.stateFile).time) return true;
      savedAt = stampOf(page.stateFile).time;
      localStorage.setItem("framelab-window", FS.readFile(page.stateFile, { encoding: "utf8" }));
      noteVisit();
    } catch (error) {
      return error.name !== "QuotaExceededError";
    }
    return true;
  },
});

// The visit whose state is in localStorage comes first.
function noteVisit() {
  const all = [visit, ...(JSON.parse(localStorage.getItem("framelab-visits")) ?? []).filter((id) => id !== visit)];
  for (const old of all.splice(visitsKept)) fileStore.then((store) => store().delete(filesOf(old))).catch(() => {});
  localStorage.setItem("framelab-visits", JSON.stringify(all));
}

function storeWindow() {
  if (page.turns > 0 && !wantedEntry) Module._store_window(), page.saveState();
}

// By now the browser shows the other entry, and `entry` is still the one that was left.
addEventListener("popstate", () => (storeWindow(), page.readEntry()));
addEventListener("pagehide", storeWindow);
document.addEventListener("visibilitychange", () => document.hidden && storeWindow());
// Another tab has stored code, which this one must not write over.
addEventListener("storage", ({ key, newValue }) => key === "framelab-window" && page.turns > 0 && loadStateFile(newValue));

page.readEntry();
