/** Building and updating elements. Text is only ever added as text, never parsed as HTML. */

import { holdFocus } from "./focus.js";

/** @typedef {Sketch | Node | string | number | null | undefined | false | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Sketch | Node | string} Piece */
/** @typedef {Record<string, any>} Props */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** What each element was last drawn with. */
const given = /** @type {WeakMap<Node, Props>} */ (new WeakMap());
/** Those that `make` gave to someone. */
const owned = /** @type {WeakSet<Node>} */ (new WeakSet());

/** The latest change that is still on its way, by the name of its control. */
const underWay = /** @type {Map<string, Promise<unknown>>} */ (new Map());

/**
 * What an element is to be. Most are only compared with the page, and unlike elements they are
 * cheap to throw away.
 * @template {Element} [Kind=Element]
 */
export class Sketch {
  /** @type {Kind | undefined} For the type checker alone. */
  makes;

  /** @param {string} tag @param {Props} props @param {Children} children */
  constructor(tag, props, children, isSvg = false) {
    this.tag = tag;
    this.props = props;
    this.pieces = flatten(children);
    this.isSvg = isSvg;
  }
}

/**
 * @template {string} Selector
 * @typedef {Selector extends `${infer Tag}.${string}` ? Tag : Selector} TagOf
 */

/**
 * @template Tag
 * @typedef {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement} Made
 */

/**
 * Sketch an element, such as `h("p")`, `h("button.act.mild")`, or `h(".row")` for a div.
 *
 * `onclick` and the like are handlers, `style` is an object (custom properties too), `class` is a
 * string or a list with falsy entries dropped, and the rest are attributes: null leaves one out,
 * as does false, except that `aria-*` spells its booleans. `key` is short for `data-key`, which is
 * otherwise the selector's first class.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Sketch<Made<TagOf<Selector>>>}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, ...all } = props ?? {};
  all["data-key"] ??= key ?? classes[0];
  if (classes.length) all.class = classes.concat(all.class);
  if (tag === "button") all.type ??= "button";
  return new Sketch(tag || "div", all, children);
}

/**
 * Like `h`, for SVG.
 * @param {string} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Sketch<SVGElement>}
 */
export function svg(tag, props, ...children) {
  return new Sketch(tag, props ?? {}, children, true);
}

/**
 * An element to hold on to. Among the children of a sketch it is placed as it is.
 * @template {Element} Kind
 * @param {Sketch<Kind>} sketch
 */
export function make(sketch) {
  const element = create(sketch);
  owned.add(element);
  return /** @type {Kind} */ (element);
}

/** Data URLs by name, which own-pictures.js keeps. @type {Map<string, string>} */
export const ownPictures = new Map();

/**
 * A picture, such as `art("common/logo")`. It is decoration: what holds it also says it in words.
 * @param {string} name After a `#` may come one of `ownPictures`, which is shown if it is there.
 * @param {Props} [props]
 */
export function art(name, props) {
  const [shipped, ...own] = name.split("#");
  const src = ownPictures.get(own.join("#")) ?? `art/${shipped}.svg`;
  // A picture starts to load when it gets its `src`, so `loading` goes first.
  return h("img", { loading: null, src, key: name, alt: "", draggable: "false", ...props });
}

/**
 * Make `root` hold `children`, keeping the elements already there wherever tag and `data-key`
 * agree, so that focus, typing, scrolling and running transitions survive. Handlers should
 * therefore use `event.currentTarget`.
 * @param {Element} root
 * @param {...Child} children
 */
export function render(root, ...children) {
  const focused = document.activeElement;
  const keepFocus = holdFocus();
  patchChildren(root, flatten(children));
  if (focused instanceof HTMLElement && focused !== document.activeElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
  keepFocus();
}

/**
 * Keep what the reader has just chosen until `change` settles, so that no drawing in between flicks
 * it back. The control then shows what was last drawn, which undoes a choice that was refused.
 * @param {string} name Of the control.
 * @param {unknown} change Only a promise is waited for.
 */
export function holdChoice(name, change) {
  if (!(change instanceof Promise)) return;
  underWay.set(name, change);
  change.finally(() => {
    if (underWay.get(name) !== change) return;
    underWay.delete(name);
    for (const control of document.getElementsByName(name)) {
      applyProps(control, given.get(control) ?? {});
    }
  });
}

/**
 * Hand the reader a file.
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  make(h("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Children} children
 * @param {Piece[]} pieces
 */
function flatten(children, pieces = []) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, pieces);
    else if (child || child === 0) pieces.push(typeof child === "object" ? child : String(child));
  }
  return pieces;
}

/**
 * @param {Piece} piece
 * @returns {Node}
 */
function create(piece) {
  if (typeof piece === "string") return document.createTextNode(piece);
  if (!(piece instanceof Sketch)) return piece;
  const { tag, isSvg, pieces, props } = piece;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  element.append(...pieces.map(create));
  applyProps(element, props);
  return element;
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Props} props
 */
function applyProps(element, props) {
  const before = given.get(element) ?? {};
  given.set(element, props);
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (name === "style") {
      applyStyle(element, before.style ?? {}, value ?? {});
    } else if (name.startsWith("on")) {
      Reflect.set(element, name, value || null);
    } else if (LIVE_PROPERTIES.includes(name) && name in element) {
      if (element.isConnected && underWay.has(props.name)) continue;
      const typing = element === document.activeElement && element.matches("input,textarea");
      if (name === "checked" || !typing || value !== before[name]) {
        Reflect.set(element, name, value ?? "");
      }
    } else {
      applyAttribute(element, name, Array.isArray(value) ? value.filter(Boolean).join(" ") : value);
    }
  }
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Props} before
 * @param {Props} style
 */
function applyStyle(element, before, style) {
  for (const name in { ...before, ...style }) {
    if (style[name] === before[name]) continue;
    const dashed = name.startsWith("--") ? name : name.replace(/[A-Z]/g, "-$&").toLowerCase();
    element.style.setProperty(dashed, String(style[name] ?? ""));
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function applyAttribute(element, name, value) {
  const spelled = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !spelled)) {
    element.removeAttribute(name);
    return;
  }
  const text = value === true && !spelled ? "" : String(value);
  if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * @param {Node} old
 * @param {Piece} piece
 */
function canBecome(old, piece) {
  if (typeof piece === "string") return old instanceof Text;
  if (!(piece instanceof Sketch && old instanceof Element) || owned.has(old)) return old === piece;
  const props = given.get(old);
  return Boolean(props) && old.localName === piece.tag && keyOf(props) === keyOf(piece.props);
}

/** @param {Props} [props] */
function keyOf(props) {
  return String(props?.["data-key"] ?? "");
}

/**
 * @param {Element} parent
 * @param {Piece[]} pieces
 */
function patchChildren(parent, pieces) {
  /** @type {ChildNode[]} */
  const spare = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) spare.push(node);
  const kept = pieces.map((piece) => {
    const index = spare.findIndex((old) => canBecome(old, piece));
    return index < 0 ? create(piece) : patch(spare.splice(index, 1)[0], piece);
  });
  // One may have moved into something that was just created.
  for (const node of spare) if (node.parentNode === parent) node.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node} old
 * @param {Piece} piece
 */
function patch(old, piece) {
  if (piece instanceof Sketch) {
    const element = /** @type {HTMLElement} */ (old);
    patchChildren(element, piece.pieces);
    applyProps(element, piece.props);
  } else if (typeof piece === "string" && old.nodeValue !== piece) old.nodeValue = piece;
  return old;
}

/** @param {string} game A game's id, whose code and art are in folders of this name. */
export function folderOf(game) {
  return game.replaceAll("-", "_");
}
