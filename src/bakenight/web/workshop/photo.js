/** A person's own picture for a card. It is made small here, so the photo never leaves the device. */

import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h, make } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { UPRIGHT, unturned } from "./orientation.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Params } from "../lib/types.js" */

// As in core/edition/album.py and photos.py. The engine checks what comes of them.
const SIDE = 320;
const MOST_PICTURE_BYTES = 15_000;
const MOST_ALBUM_BYTES = 180_000;
const MOST_MEGABYTES = 25;
const MOST_MEGAPIXELS = 64;
const TYPES = ["image/png", "image/jpeg", "image/webp"];
const QUALITIES = [0.85, 0.7, 0.55, 0.4, 0.25, 0.1, 0.01];

/**
 * What goes under a gallery.
 * @param {(name: string, url: string) => void} chosen It may throw, in words for the reader.
 * @returns {(close: () => void) => Child}
 */
export function orYourOwn(chosen) {
  return (close) => {
    /** @param {{currentTarget: HTMLInputElement}} event */
    async function onchange({ currentTarget }) {
      const file = currentTarget.files?.[0];
      if (!file) return;
      close();
      try {
        const url = await packed(file);
        chosen(nameFor(url), url);
      } catch (error) {
        const body = h("p.notice.bad", null, /** @type {Error} */ (error).message);
        openDialog({ title: t("lab.own.refused", { name: file.name }), body });
      }
    }
    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget }) =>
      currentTarget.parentElement?.querySelector("input")?.click();
    return h(
      ".stack",
      null,
      button(t("lab.own"), { icon: "upload", onclick }),
      h("p.muted", null, t("lab.own.help")),
      h("input", { type: "file", accept: TYPES.join(), hidden: true, onchange }),
    );
  };
}

/**
 * The `data:` URL that an edition carries for it. It may throw, in words for the reader.
 * @param {File} file
 */
export async function packed(file) {
  return shrunk(...(await opened(file)));
}

/**
 * Drops the pictures that no card names any more, and throws if the rest are too much.
 * @param {Params} edition
 */
export function tidyPictures(edition) {
  const { pictures = {}, ...cards } = edition;
  const written = JSON.stringify(cards);
  const kept = Object.entries(pictures).filter(([name]) => written.includes(JSON.stringify(name)));
  if (kept.reduce((sum, [, url]) => sum + bytesIn(url), 0) > MOST_ALBUM_BYTES)
    throw new Error(t("lab.own.full"));
  if (kept.length) edition.pictures = Object.fromEntries(kept);
  else delete edition.pictures;
}

/**
 * An image knows its size before it is decoded.
 * @param {File} file
 * @returns {Promise<[HTMLImageElement, number]>} With its orientation.
 */
async function opened(file) {
  if (!TYPES.includes(file.type)) throw new Error(t("lab.own.unreadable"));
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(t("lab.own.too_large", { limit: MOST_MEGABYTES }));
  const { parts, orientation } = unturned(new Uint8Array(await file.arrayBuffer()));
  const [image, reader] = [new Image(), new FileReader()];
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = reader.onerror = () => reject(new Error(t("lab.own.unreadable")));
    // The page's policy allows an image from `data:`, and none from `blob:`.
    reader.onload = () => Object.assign(image, { src: reader.result });
    reader.readAsDataURL(new Blob(parts, { type: file.type }));
  });
  if (image.naturalWidth * image.naturalHeight > MOST_MEGAPIXELS * 1e6)
    throw new Error(t("lab.own.too_many_pixels", { limit: MOST_MEGAPIXELS }));
  return [image, orientation];
}

/**
 * @param {HTMLImageElement} image
 * @param {number} orientation
 */
function shrunk(image, orientation) {
  const canvas = make(h("canvas", { width: SIDE, height: SIDE }));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const sides = [image.naturalWidth, image.naturalHeight];
  const [width, height] = sides.map((side) => Math.ceil((side * SIDE) / Math.max(...sides)));
  const [left, top] = [width, height].map((side) => (SIDE - side) >> 1);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, SIDE, SIDE);
  const [a, b, c, d] = UPRIGHT[orientation - 1];
  pen.setTransform(a, b, c, d, a + c < 0 ? SIDE : 0, b + d < 0 ? SIDE : 0);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, left, top, width, height);
  // The colour of a corner is most likely the paper's.
  const [x, y] = (a ? [left, top] : [top, left]).map((margin) => margin && margin + 1);
  pen.fillStyle = `rgb(${pen.getImageData(x, y, 1, 1).data.slice(0, 3).join()})`;
  const margins = new Path2D(`M0 0H${SIDE}V${SIDE}H0z`);
  margins.rect(left, top, width, height);
  pen.fill(margins, "evenodd");
  for (const quality of QUALITIES) {
    const url = canvas.toDataURL("image/jpeg", quality);
    if (bytesIn(url) <= MOST_PICTURE_BYTES) return url;
  }
  throw new Error(t("lab.own.unreadable"));
}

/** @param {string} url */
function bytesIn(url) {
  return (url.slice(url.indexOf(",") + 1).replace(/=+$/, "").length * 3) >> 2;
}

/**
 * Records keep the name, so it comes from the picture and not from a file that may name a child.
 * @param {string} url
 */
function nameFor(url) {
  const hash = [...url].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 46, 0);
  return `own-${hash.toString(36)}.jpg`;
}
