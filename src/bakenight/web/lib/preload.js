/** Left alone, a browser learns of a module's imports only once it has it: a wait for each layer. */

import { h, make } from "./dom.js";

/** @type {[string, ...number[]][]} Each module not yet loaded, and the places of its imports. */
const modules = JSON.parse(document.getElementById("imports")?.textContent ?? "[]");
const asked = new Set();
/** @type {Map<string, URL[]>} By the address of the module that needs them. */
const styles = new Map();

/**
 * Imports a module, asking at once for all that it needs, and waits for its styles.
 * @param {string} path Under the page's folder, such as "shell/home.js".
 * @returns {Promise<any>}
 */
export async function loadModule(path) {
  const needed = [...withImports(modules.findIndex(([name]) => name === path))];
  needed.forEach(preload);
  const loaded = await import(`../${path}`);
  await Promise.all(needed.flatMap((href) => styles.get(href) ?? []).map(loadCss));
  return loaded;
}

/**
 * For the top of a module, which may not await: WebKit spins for ever on one that is still waiting
 * when its page is left. That is why tsconfig.json has `module` at ES2020.
 * @param {string} module The module's `import.meta.url`.
 * @param {...string} names Of style sheets beside it.
 */
export function needStyles(module, ...names) {
  const urls = names.map((name) => new URL(`${name}.css`, module));
  styles.set(module, [...(styles.get(module) ?? []), ...urls]);
  for (const url of urls) loadCss(url).catch(() => {});
}

const sheets = /** @type {Map<string, Promise<void>>} */ (new Map());

/**
 * Load a style sheet once, for what can be drawn before it has come.
 * @param {string | URL} url
 * @returns {Promise<void>}
 */
export function loadCss(url) {
  const href = String(url);
  const loading =
    sheets.get(href) ??
    new Promise((resolve, reject) => {
      const link = make(h("link", { rel: "stylesheet", href }));
      link.onload = () => resolve();
      link.onerror = () => {
        sheets.delete(href);
        link.remove();
        reject(new Error(`Could not load ${href}`));
      };
      document.head.append(link);
    });
  sheets.set(href, loading);
  return loading;
}

/**
 * The addresses of a module and of all that it imports.
 * @param {number} place
 * @param {Set<string>} found
 */
function withImports(place, found = new Set()) {
  if (place < 0) return found;
  const [name, ...needs] = modules[place];
  const { href } = new URL(`../${name}`, import.meta.url);
  if (found.has(href)) return found;
  found.add(href);
  for (const need of needs) withImports(need, found);
  return found;
}

/** @param {string} href */
function preload(href) {
  if (!asked.has(href)) document.head.append(make(h("link", { rel: "modulepreload", href })));
  asked.add(href);
}
