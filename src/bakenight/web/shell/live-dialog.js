/** A dialog that is drawn again whenever its table changes. */

import { openDialog } from "../lib/dialog.js";

/**
 * @param {import("./table.js").Table} table
 * @param {Parameters<typeof openDialog>[0]} parts
 */
export function openTableDialog(table, parts) {
  const dialog = openDialog(parts);
  dialog.closed.then(table.subscribe(dialog.redraw));
  return dialog;
}
