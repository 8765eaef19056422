// How each event of Pie Splat is acted out.

import { portrait } from "../board/portraits.js";
import { art, h, make } from "../lib/dom.js";
import { cardBack, cardFace, numberFace, pieFace, signed } from "./cards.js";
import { pictureOf } from "./ingredients.js";
import { dropIn, scoopOut, splash, splatter, whisk } from "./mess.js";
import { moodOf } from "./moods.js";

/**
 * @import { Cue, Scene } from "../board/types.js"
 * @import { Op } from "./types.js"
 */

/** @type {import("../board/feelings.js").Stirs} */
export const stirs = {
  bake: { seat: "proud" },
  bake_off_won: { seat: "proud" },
  snatch: { seat: "splatted", victim: "sulky" },
  ruin: { seat: "cheeky" },
  rewind: { owner: "sulky" },
};

/** A game together shows no discard pile. */
const DISCARD = ["discard", "deck"];

/**
 * Where a card was before it was played.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} card
 */
function heldAt({ effects, table }, seat, card) {
  if (seat !== table.doc.seat) return effects.now(`seat-${seat}`);
  return effects.before("picked", `hand-${card}#0`, "hand", "prompt");
}

/**
 * Flies a card from its player to a spot, pausing to be read if it is someone else's.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} card
 * @param {string[]} to
 */
function playCard(scene, seat, card, to, face = cardFace(scene.table.view, card), share = 1) {
  const { effects, table, at, ms } = scene;
  const via = seat === table.doc.seat ? undefined : effects.now("stage");
  const slot = { at, ms: ms * share * (via ? 1 : 0.7) };
  effects.fly(face, heldAt(scene, seat, card), effects.now(...to), slot, { via });
  effects.sound("card", at);
  return at + slot.ms;
}

/**
 * Flies a card into a hand.
 * @param {Scene} scene
 * @param {number} seat
 * @param {string | null} card
 * @param {DOMRect} [from]
 */
function receive({ effects, table, at, ms }, seat, card, from) {
  const mine = seat === table.doc.seat && card !== null;
  const twins = mine
    ? table.view.hand.filter((/** @type {string} */ each) => each === card).length
    : 0;
  const spot = mine ? `hand-${card}#${twins - 1}` : `cards-${seat}`;
  const slot = { at, ms: Math.max(ms, 320) };
  effects.fly(
    card ? cardFace(table.view, card) : cardBack(),
    from,
    effects.now(spot, "hand"),
    slot,
  );
  if (mine) effects.arrive(spot, at + slot.ms);
}

/** @param {Scene} scene @param {number} from @param {number} to @param {number} at */
function stir({ effects, table }, from, to, at) {
  // Someone who is told that it is their turn must not be shown an old total.
  for (const spot of table.myMove ? [] : ["total", "batter"]) {
    effects.roll(spot, from, to, { at, ms: 300 });
  }
  effects.wait("cloth", at);
  effects.bump("bowl", at);
}

/** @param {Scene} scene @param {number} seat @param {number} gained @param {number} at */
function score({ effects, table }, seat, gained, at) {
  const now = table.view.scores[seat];
  effects.roll(`points-${seat}`, Math.max(0, now - gained), now, { at, ms: 250 });
}

/** @param {Scene} scene @param {string} key @param {string} spot */
function shout({ moments, table, at }, key, spot) {
  moments.stamp(h("b.shout", {}, table.t(key)), moments.now(spot), { at, ms: 1100 });
}

/** @param {Scene} scene @param {string} spot @param {number} at */
function splat({ moments, table }, spot, at) {
  const face = h(
    "span.splat",
    {},
    art("pie_splat/splat"),
    h("b.shout", {}, table.t("board.pie.splat")),
  );
  splatter(moments, moments.now("stage"), at, 9);
  moments.stamp(face, moments.now(spot), { at, ms: 1200 });
  moments.sound("splat", at);
}

/** The bowl is heard to be nearer, or slops over. @param {Scene} scene @param {number} before @param {number} at */
function judge({ moments, table: { view } }, before, at) {
  const mood = moodOf(view);
  if (mood === "nearer" || mood === "close") moments.sound("nearer", at + 250);
  if (mood !== "over" || view.bowl <= before) return;
  splatter(moments, moments.now("bowl"), at + 150, 4);
  moments.sound("splat", at + 150);
  moments.sound("too_far", at + 400);
}

/** @param {Op} op @returns {Cue} */
function mix(op) {
  return {
    ms: 800,
    run({ seat, card, value, before, after }, scene) {
      const { effects, moments, table, event } = scene;
      const lands = playCard(scene, seat, card, ["bowl"], numberFace({ op, value }), 0.75);
      stir(scene, before, after, lands);
      effects.arrive(`mixed-${table.view.bowl_cards.length - 1}`, lands);
      const said = table.doc.says[event.move];
      if (op === "add") dropIn(moments, pictureOf(said), value, lands);
      else if (op === "multiply") whisk(moments, lands);
      else scoopOut(moments, pictureOf(said), op === "divide" ? 2 * value : value, lands);
      if (event.move === table.view.move_count) judge(scene, before, lands);
      const say = said && (said.key ? table.t(said.key) : said.text);
      if (say)
        table.speak(seat, [
          art(pictureOf(said), { class: "speech-picture" }),
          table.t("board.pie.announce", { amount: signed({ op, value }), say }),
        ]);
    },
  };
}

/** @param {string} card @returns {Cue} */
function discard(card) {
  return {
    ms: 700,
    run: (params, scene) => playCard(scene, params.seat, params.card ?? card, DISCARD),
  };
}

/** @type {Record<string, Cue>} */
export const cues = {
  add: mix("add"),
  subtract: mix("subtract"),
  multiply: mix("multiply"),
  divide: mix("divide"),
  double: discard("double"),
  skip: {
    ms: 700,
    run({ seat, card }, scene) {
      playCard(scene, seat, card, DISCARD);
      const bin = art("pie_splat/bin", { class: "speech-picture" });
      scene.table.speak(seat, [bin, scene.table.t("board.pie.skip")]);
    },
  },
  draw: {
    ms: 130,
    run: ({ seat, card }, scene) => receive(scene, seat, card, scene.effects.now("deck")),
  },
  ruin: {
    ms: 900,
    felt: 0.7,
    run({ seat, card, before }, scene) {
      const lands = playCard(
        scene,
        seat,
        card,
        ["total"],
        numberFace({ op: "multiply", value: 0 }),
        0.7,
      );
      stir(scene, before, 0, lands);
      splat(scene, "bowl", lands);
    },
  },
  bake: {
    ms: 1000,
    felt: 0.2,
    run({ seat, pie }, scene) {
      const { moments, at, ms } = scene;
      const [from, via] = [moments.now("pie"), moments.now("stage")];
      const face = h("span.baked-pie", {}, pieFace(pie, "joyful"));
      moments.fly(face, from, moments.now(`pile-${seat}`), { at, ms }, { via, waits: true });
      moments.burst(via, { at: at + ms * 0.3, ms: 800 });
      moments.sound("bake", at);
      moments.bump(`pile-${seat}`, at + ms);
      score(scene, seat, pie, at + ms);
      shout(scene, "board.baked", "total");
      // A pie goes by its points, which need not be the total that baked it.
      const mixed = scene.events.filter(
        (each) => each.move === scene.event.move && each.params.after,
      );
      stir(scene, mixed.at(-1)?.params.after ?? pie, 0, at + ms / 4);
    },
  },
  // It is already under the baked pie as that lifts off.
  pie: { ms: 100, run: (_, { moments, at }) => moments.arrive("pie", at - 500) },
  snatch: {
    ms: 1500,
    felt: 1,
    run({ seat, victim, pie }, scene) {
      const { moments, table, at, ms } = scene;
      playCard(scene, seat, "snatch", DISCARD, undefined, 0.35);
      const [from, to] = [moments.now(`pile-${victim}`), moments.now(`pile-${seat}`)];
      const [stage, slot] = [moments.now("stage"), { at: at + ms * 0.25, ms: ms * 0.45 }];
      moments.fly(pieFace(pie, "agog"), from, to, slot, { via: stage });
      moments.shake(moments.element(`seat-${victim}`), slot.at);
      moments.sound("whoosh", slot.at);
      score(scene, victim, -pie, slot.at);
      score(scene, seat, pie, slot.at + slot.ms);
      // The thief steps forward to gloat, and the victim has a pie ready.
      const [thrown, hits] = [at + ms * 0.7, at + ms];
      const thief = make(portrait(table, seat, { feeling: "splatted" }));
      moments.stamp(thief, stage, { at: thrown - 100, ms: 1500 });
      moments.wait(thief, hits);
      const arc = { lift: 30, spin: 400, sizes: [0.6, 1.6, 2.4] };
      const flight = { at: thrown, ms: hits - thrown };
      moments.toss(art("pie_splat/pie-3"), moments.now(`seat-${victim}`), stage, flight, arc);
      splash(moments, stage, hits, 8);
      shout({ ...scene, at: hits }, "board.pie.splat", "total");
      moments.sound("splat", hits);
    },
  },
  rewind: {
    ms: 1100,
    run({ seat, owner, card, before, after }, scene) {
      const { effects, ms } = scene;
      const at = playCard(scene, seat, "rewind", DISCARD, undefined, 0.6);
      receive({ ...scene, at, ms: ms * 0.4 }, owner, card, effects.now("total"));
      stir(scene, before, after, at);
      effects.sound("whoosh", at);
    },
  },
  reshuffle: {
    ms: 400,
    run(_, { effects, at, ms }) {
      for (const late of [0, 80, 160]) {
        effects.fly(cardBack(), effects.now(...DISCARD), effects.now("deck"), {
          at: at + late,
          ms,
        });
      }
      effects.sound("whoosh", at);
    },
  },
  stale: { ms: 600, run: (_, scene) => splat(scene, "pie", scene.at) },
  extra_go: {
    ms: 200,
    run({ seat }, { moments, at }) {
      const hand = h("span.big-hand", {}, art("common/helping-hand"));
      moments.stamp(hand, moments.now(`seat-${seat}`), { at, ms: 1100 });
      moments.sound("good", at);
    },
  },
  oven_rang: {
    ms: 900,
    run(_, scene) {
      scene.moments.shake(scene.moments.element("oven"), scene.at);
      scene.moments.sound("ding", scene.at);
      shout(scene, "board.pie.oven.ding", "stage");
    },
  },
  passed: {
    ms: 200,
    run: ({ seat }, { effects, at }) => effects.shake(effects.element(`seat-${seat}`), at),
  },
  bake_off: {
    ms: 700,
    run(_, scene) {
      shout(scene, "board.pie.bake_off.shout", "stage");
      scene.effects.arrive("pie", scene.at);
      scene.effects.sound("good", scene.at);
    },
  },
  bake_off_won: {
    ms: 700,
    run({ seat }, scene) {
      const { effects, at, ms } = scene;
      effects.burst(effects.now("bowl"), { at, ms });
      effects.bump(`seat-${seat}`, at);
      effects.sound("bake", at);
      shout(scene, "board.baked", "pie");
    },
  },
};
