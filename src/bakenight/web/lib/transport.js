/**
 * The one way to wherever the tables live. That is the server which sent the page, unless another
 * home is plugged in before the page starts. Both speak what docs/http.md describes.
 */

/** @import { Params } from "./types.js" */

/**
 * @typedef {object} Sending
 * @property {"GET" | "POST"} method
 * @property {Headers} headers
 * @property {string | Blob | undefined} body
 * @property {AbortSignal} signal Aborts when the page has stopped waiting.
 */

/**
 * @typedef {object} Hearer
 * @property {(sent: any) => void} message
 * @property {() => void} closed Only when the other end closes, or cannot be reached.
 */

/** @typedef {{send: (message: Params) => void, close: () => void}} Line */

/**
 * Paths are relative to the root, such as "api/games".
 * @typedef {object} Home
 * @property {(path: string, sending: Sending) => Promise<Response>} request Rejects if unreachable.
 * @property {(path: string, hello: Params, hearer: Hearer) => Line} listen Sends `hello` first.
 */

const MOMENT_MS = 2000;

/** @type {Home} */
let home = {
  // Through its cache, a browser makes a request wait for an identical one that is hanging.
  request: (path, sending) => fetch(path, { ...sending, cache: "no-store" }),

  listen(path, hello, hearer) {
    const socket = new WebSocket(new URL(path, document.baseURI).href.replace(/^http/, "ws"));
    /** @param {Params} message */
    const send = (message) => {
      // A socket is closing for a while before it says so.
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    };
    socket.onopen = () => send(hello);
    socket.onmessage = (event) => hearer.message(JSON.parse(event.data));
    socket.onclose = () => hearer.closed();
    const close = () => {
      socket.onmessage = socket.onclose = null;
      // Closing a socket that is still opening is logged as an error, so it gets a moment.
      if (socket.readyState === WebSocket.OPEN) return socket.close();
      socket.onopen = () => socket.close();
      setTimeout(() => socket.close(), MOMENT_MS);
    };
    return { send, close };
  },
};

/** @param {Home} another */
export function useHome(another) {
  home = another;
}

/** @type {Home["request"]} */
export const request = (path, sending) => home.request(path, sending);

/** @type {Home["listen"]} */
export const listen = (path, hello, hearer) => home.listen(path, hello, hearer);
