/** The tables this device sits at, and the tokens that prove it. */

import { api } from "../lib/api.js";
import { plainDigits } from "../lib/digits.js";
import { load, onSavedElsewhere, save } from "../lib/storage.js";

/** @import { Params, TableDoc } from "../lib/types.js" */
/** @typedef {{code: string, token: string}} Ticket */

const KEPT = 30;

/** @returns {Ticket[]} The most recently joined first. */
function tickets() {
  return load("tables", /** @type {Ticket[]} */ ([])).filter((ticket) => ticket?.code);
}

/** @param {string} code */
export function tokenFor(code) {
  return tickets().find((ticket) => ticket.code === code)?.token ?? null;
}

/** @param {Ticket} ticket */
export function remember({ code, token }) {
  const others = tickets().filter((ticket) => ticket.code !== code);
  save("tables", [{ code, token }, ...others].slice(0, KEPT));
}

/**
 * By token, not by code: another tab may have taken a new seat at the same table meanwhile.
 * @param {string | null} token
 */
export function forget(token) {
  save(
    "tables",
    tickets().filter((ticket) => ticket.token !== token),
  );
}

/** @param {() => void} listener */
export function onTicketsChanged(listener) {
  return onSavedElsewhere("tables", listener);
}

/**
 * Make a table and go to it.
 * @param {Params} request The body of POST api/tables.
 */
export async function createTable(request) {
  const ticket = await api("api/tables", { body: request });
  remember(ticket);
  location.hash = `#/t/${ticket.code}`;
}

/**
 * Asks for one table at a time, which a class behind one address can do without tripping a limit.
 * @returns {AsyncGenerator<TableDoc>}
 */
export async function* unfinishedTables() {
  for (const { code, token } of tickets()) {
    try {
      const doc = await api(`api/tables/${code}`, { token });
      if (doc.status !== "over") yield doc;
    } catch (error) {
      if (isGone(error)) forget(token);
    }
  }
}

/**
 * Only the server's own word counts: a proxy's 404 must not cost anyone their seat.
 * @param {any} error
 */
export function isGone(error) {
  return error.code === "no_table" || error.code === "bad_token";
}

/**
 * A code as people type or paste it: any case, spaced out, or as the whole link.
 * @param {string} typed
 */
export function readCode(typed) {
  const last =
    plainDigits(typed.normalize("NFKC")).split("?")[0].split("/").filter(Boolean).pop() ?? "";
  return last.replace(/[^a-z0-9]/gi, "").toUpperCase();
}
