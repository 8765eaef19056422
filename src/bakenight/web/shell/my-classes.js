/** The classes that this device teaches, and the one name that it holds as a pupil's. */

import { load, save } from "../lib/storage.js";

/** @typedef {{code: string, token: string}} Ticket */
/** @typedef {Ticket & {name: string}} Key */

/** @returns {Key[]} The most recently opened first. */
export function myClasses() {
  return load("classes", /** @type {Key[]} */ ([])).filter((key) => key?.code);
}

/** @param {Key} key */
export function keepClass(key) {
  save("classes", [key, ...myClasses().filter(({ code }) => code !== key.code)]);
}

/** @param {string} code */
export function forgetClass(code) {
  save(
    "classes",
    myClasses().filter((key) => key.code !== code),
  );
}

/** @returns {Ticket | null} */
export function heldName() {
  return load("pupil", /** @type {Ticket | null} */ (null));
}

/** The name itself is not kept, since tablets are shared. @param {Ticket | null} ticket */
export function holdName(ticket) {
  save("pupil", ticket);
}
