/** Requests to the server. Every failure is an ApiError whose message is in the reader's words. */

import { has, t } from "./i18n.js";

/** @import { Menu, Params } from "./types.js" */

const PATIENCE_MS = 20_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 when no answer came.
   * @param {Params} body
   */
  constructor(status, body) {
    const fallback = body.error ?? t("page.error.unreachable");
    super(body.key && has(body.key) ? t(body.key, body.params) : fallback);
    this.status = status;
    /** @type {string} "unreachable" also stands for a proxy's own error page. */
    this.code = body.code ?? "unreachable";
    this.body = body;
  }
}

/**
 * A GET, or with a `body` a POST, relative to the server's root: `api("api/games")`.
 * @param {string} path
 * @param {{body?: unknown, token?: string | null, patience?: number}} [options]
 * @returns {Promise<any>}
 */
export async function api(path, { body, token, patience = PATIENCE_MS } = {}) {
  const headers = new Headers({ "Accept-Language": document.documentElement.lang });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const method = body === undefined ? "GET" : "POST";
    const sending = { method, headers, body: JSON.stringify(body), signal: stop.signal };
    // Through its cache, a browser makes a request wait for an identical one that is hanging.
    const response = await fetch(path, { ...sending, cache: "no-store" });
    const answer = await response.json();
    if (!response.ok) throw new ApiError(response.status, answer);
    return answer;
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0, {});
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Readonly<Menu>} What this server offers; filled before any screen is shown. */
export const menu = /** @type {Menu} */ ({});

export async function loadMenu() {
  const response = await fetch("api/games");
  if (!response.ok) throw new Error("Could not load the menu");
  Object.assign(menu, await response.json());
}

/** @param {string} id */
export function gameInfo(id) {
  const game = menu.games.find((candidate) => candidate.id === id);
  if (!game) throw new Error(t("page.error.no_page"));
  return game;
}
