/** Runs bake.py in Pyodide and draws the icons. Arguments: the order's file, and a new folder. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [orderFile, out] = process.argv.slice(2);
const order = JSON.parse(readFileSync(orderFile, "utf8"));
const moduleIn = (folder, name) => import(pathToFileURL(join(folder, name)));

function write(name, content) {
  mkdirSync(dirname(join(out, name)), { recursive: true });
  writeFileSync(join(out, name), content);
}

async function bake() {
  const { loadPyodide } = await moduleIn(order.pyodide, "pyodide.mjs");
  // With a fixed hash seed, the same sources give the same bytes, and nobody downloads them anew.
  const python = await loadPyodide({ indexURL: order.pyodide, env: { PYTHONHASHSEED: "0" } });
  for (const [name, path] of Object.entries(order.library)) {
    python.FS.mkdirTree(`/library/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`/library/${name}`, readFileSync(path));
  }
  python.runPython(readFileSync(new URL("bake.py", import.meta.url), "utf8"));
  for (const [name, content] of (await python.runPythonAsync("await files()")).toJs()) {
    write(name, content);
  }
}

async function drawIcons() {
  const { initWasm, Resvg } = await moduleIn(order.resvg, "index.mjs");
  await initWasm(readFileSync(join(order.resvg, "index_bg.wasm")));
  const logo = readFileSync(order.logo, "utf8");
  // A phone cuts its own shape out of this one, and keeps the middle four fifths.
  const framed = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 120 120">
    <rect x="-10" y="-10" width="120" height="120" fill="#fff4e2"/>
    <svg width="100" height="100">${logo}</svg></svg>`;
  const icons = { 192: [logo, 192], 512: [logo, 512], maskable: [framed, 512], apple: [framed, 180] };
  for (const [name, [svg, value]] of Object.entries(icons)) {
    write(`icons/${name}.png`, new Resvg(svg, { fitTo: { mode: "width", value } }).render().asPng());
  }
}

try {
  await bake();
  await drawIcons();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
