/** The tables' home on the static site: requests go to a worker in this tab, not to a server. */

import { folderOf } from "../lib/dom.js";
import { loadWords } from "../lib/i18n.js";
import { loadModule } from "../lib/preload.js";
import { ask, openLine } from "./engine.js";
import { onStatus, setStatus, status } from "./status.js";
import { warmThinker } from "./thinkers.js";
import { keepTicket } from "./tickets.js";

/** @import { Home } from "../lib/transport.js" */

const WARM_AFTER_MS = 2000;
const REST_SECONDS = 60;
const LOST = JSON.stringify({ code: "busy", key: "offline.engine.lost", params: {} });
const started = new Promise((resolve) =>
  onStatus(() => status.engine !== "starting" && resolve(0)),
);
/** @type {Promise<unknown> | undefined} */
let dealing;

/** @type {Home} */
export const offline = {
  // The page's patience is for a network. Here an answer always comes, once the engine has.
  async request(path, { method, headers, body }) {
    if (path === "api/games") return fetch("menu.json");
    // What the home screen asks of a starting engine matters less than a deal asked for since.
    const canWait = method === "GET" || path.endsWith("/learnt");
    if (canWait && status.engine === "starting") await started.then(() => dealing);
    if (!canWait && status.engine !== "ready") setStatus({ awaited: true });
    const { pathname, searchParams } = new URL(path, "file:///");
    const head = {
      method,
      path: pathname,
      query: Object.fromEntries(searchParams),
      token: headers.get("Authorization")?.replace("Bearer ", ""),
      root: new URL(".", document.baseURI).href,
      owner: true,
    };
    const bytes =
      body instanceof Blob
        ? new Uint8Array(await body.arrayBuffer())
        : new TextEncoder().encode(body);
    const answer = ask(head, bytes);
    if (path === "api/tables" && typeof body === "string") {
      dealing = answer;
      loadTable(JSON.parse(body).game);
    }
    const response = await answer;
    if (response?.status === 201 && ["api/tables", "api/play-on", "api/bakers"].includes(path)) {
      await keepTicket(await response.clone().json());
    }
    return response ?? new Response(LOST, { status: 503 });
  },

  listen(path, hello, hearer) {
    setTimeout(warmThinker, WARM_AFTER_MS);
    const line = openLine(`/${path}`, hearer);
    let open = true;
    line.send(hello);
    return {
      send(message) {
        if (!("ping" in message)) return line.send(message);
        queueMicrotask(() => open && hearer.message({ pong: message.ping, wait: REST_SECONDS }));
      },
      close() {
        open = false;
        line.close();
      },
    };
  },
};

/** @param {string} game Its screen loads while the engine deals. */
function loadTable(game) {
  for (const path of ["shell/table-screen.js", `${folderOf(String(game))}/board.js`]) {
    loadModule(path).catch(() => {});
  }
  loadWords("edition", "learning").catch(() => {});
}
