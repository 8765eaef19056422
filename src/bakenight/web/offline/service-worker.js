/**
 * Keeps one whole version of the site, and serves it with or without a network.
 *
 * The build puts `self.release` before this. Each version has a cache of its own, so a download
 * that was cut off carries on, and a new version copies from the old whatever has not changed.
 *
 * A file is kept under its own address and served untouched. Only then does a browser keep the code
 * that it compiled from it, and pass the bytes on without this worker reading them.
 */

const worker = /** @type {any} */ (self);
/** @type {{version: string, page: string, policy: string, files: Record<string, [string, number]>}} */
const { version, page, policy, files } = worker.release;
const { scope } = worker.registration;
const NAME = `bakenight ${scope}`;
const CACHE = `${NAME} ${version}`;
/** What no game needs. */
const LATER = /^(engine\/extras\.zip|icons\/|licences\.txt)/;
const AT_ONCE = 4;
const STALLED_MS = 30_000;
/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};
const news = new BroadcastChannel(NAME);

/** Its message is the cause that the page is told: "network", "host" or "storage". */
class NotKept extends Error {}

worker.oninstall = (/** @type {any} */ event) => {
  // A first visit is waiting to play. A version that replaces another has to be whole.
  const isUpdate = Boolean(worker.registration.active);
  const wanted = Object.keys(files).filter((path) => isUpdate || !LATER.test(path));
  event.waitUntil(
    keep(wanted).catch(async (error) => {
      // Games need the room more than part of an update does.
      if (isUpdate && !(error instanceof NotKept)) await caches.delete(CACHE);
      throw error;
    }),
  );
};

worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(Promise.all([worker.clients.claim(), dropOtherVersions()]));

worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const path = decodeURIComponent(address.slice(scope.length)) || "index.html";
  if (path === "index.html") event.respondWith(answer(path, page));
  else if (Object.hasOwn(files, path)) event.respondWith(serve(path));
};

worker.onmessage = (/** @type {any} */ event) => {
  /** @type {Record<string, () => Promise<unknown>>} */
  const answers = { version: async () => version, vouch, "take over": takeOver };
  const work = answers[event.data]();
  event.waitUntil(work.then((result) => event.ports[0].postMessage(result)));
};

/** The version, once all of it is certainly here: a browser short of room may have cleared it. */
function vouch() {
  return keep(Object.keys(files)).then(
    () => version,
    () => null,
  );
}

/** Only when the page that asks is the one page open, since another may be in mid-game. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter((/** @type {any} */ open) => open.url.startsWith(scope)).length <= 1;
  if (alone) worker.skipWaiting();
  return alone;
}

/** @param {string[]} paths */
async function keep(paths) {
  try {
    const [cache, others] = await Promise.all([caches.open(CACHE), otherVersions()]);
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    const missing = paths.filter((path) => !kept.has(scope + path));
    missing.sort((a, b) => files[a][1] - files[b][1]);
    const count = progress(sizeOf(paths), sizeOf(missing));
    const fetchSome = async () => {
      for (let path = missing.pop(); path; path = missing.pop()) {
        const content = (await copyFrom(others, path, count)) ?? (await download(path, count));
        await cache.put(scope + path, answer(path, content));
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  } catch (error) {
    news.postMessage({ failed: error instanceof NotKept ? error.message : "storage" });
    throw error;
  }
}

/** @param {string[]} paths */
function sizeOf(paths) {
  return paths.reduce((sum, path) => sum + files[path][1], 0);
}

/**
 * @param {number} total
 * @param {number} left
 * @returns {(bytes: number) => void} Counts bytes as they come, and tells the pages.
 */
function progress(total, left) {
  let told = -1;
  return (bytes) => {
    left -= bytes;
    const percent = Math.floor((100 * (total - left)) / total);
    if (percent !== told) news.postMessage({ percent });
    told = percent;
  };
}

/**
 * @param {string[]} cacheNames
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function copyFrom(cacheNames, path, count) {
  const [sum, size] = files[path];
  for (const cacheName of cacheNames) {
    const kept = await caches.match(scope + path, { cacheName });
    if (kept?.headers.get("ETag") !== `"${sum}"`) continue;
    count(size);
    return kept.blob();
  }
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} [count]
 */
async function download(path, count) {
  const stop = new AbortController();
  let stalled = setTimeout(() => stop.abort(), STALLED_MS);
  const [wanted, size] = files[path];
  const content = new Uint8Array(size);
  let length = 0;
  let absent = false;
  try {
    const response = await fetch(scope + path, { cache: "no-cache", signal: stop.signal });
    absent = response.status === 403 || response.status === 404;
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      if (length + read.value.length <= size) content.set(read.value, length);
      length += read.value.length;
      count?.(read.value.length);
      clearTimeout(stalled);
      stalled = setTimeout(() => stop.abort(), STALLED_MS);
    }
  } catch {
    throw new NotKept("network");
  } finally {
    clearTimeout(stalled);
  }
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const sum = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (sum === wanted) return content;
  // Where a host sends no length, a connection that drops looks like the end of the file.
  throw new NotKept(length < size && !absent ? "network" : "host");
}

/** @param {string} path */
async function serve(path) {
  const kept = await caches.match(scope + path, { cacheName: CACHE }).catch(() => undefined);
  return kept ?? answer(path, await download(path));
}

/**
 * With the headers that a static host cannot be asked to send.
 * @param {string} path
 * @param {BodyInit} body
 */
function answer(path, body) {
  const headers = {
    "Content-Type": TYPES[path.split(".").pop() ?? ""] ?? "application/octet-stream",
    "Content-Security-Policy": `${policy}; frame-ancestors 'none'`,
    "X-Content-Type-Options": "nosniff",
    ETag: `"${files[path]?.[0] ?? version}"`,
  };
  return new Response(body, { headers });
}

async function dropOtherVersions() {
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await otherVersions()) await caches.delete(name);
}

async function otherVersions() {
  return (await caches.keys()).filter((name) => name.split(" ")[1] === scope && name !== CACHE);
}
