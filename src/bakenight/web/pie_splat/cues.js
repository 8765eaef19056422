// How each event of Pie Splat is acted out.

import { art, h } from "../lib/dom.js";
import { cardBack, cardFace, numberFace, pieFace, signed } from "./cards.js";

/**
 * @import { Cue, Scene } from "../board/types.js"
 * @import { Op } from "./types.js"
 */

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
function stir({ effects }, from, to, at) {
  for (const spot of ["total", "batter"]) effects.roll(spot, from, to, { at, ms: 300 });
  effects.bump("bowl", at);
}

/** @param {Scene} scene @param {number} seat @param {number} gained @param {number} at */
function score({ effects, table }, seat, gained, at) {
  const now = table.view.scores[seat];
  effects.roll(`points-${seat}`, Math.max(0, now - gained), now, { at, ms: 250 });
}

/** @param {Scene} scene @param {string} key @param {string} spot */
function shout({ effects, table, at }, key, spot) {
  effects.stamp(h("b.shout", {}, table.t(key)), effects.now(spot), { at, ms: 1100 });
}

/** @param {Scene} scene @param {string} spot @param {number} at */
function splat({ effects, table }, spot, at) {
  const face = h(
    "span.splat",
    {},
    art("pie_splat/splat"),
    h("b.shout", {}, table.t("board.pie.splat")),
  );
  effects.stamp(face, effects.now(spot), { at, ms: 1000 });
  effects.sound("splat", at);
}

/** @param {Op} op @returns {Cue} */
function mix(op) {
  return {
    ms: 950,
    run({ seat, card, value, before, after }, scene) {
      const { effects, table, event } = scene;
      const lands = playCard(scene, seat, card, ["total"], numberFace({ op, value }), 0.75);
      stir(scene, before, after, lands);
      effects.arrive(`mixed-${table.view.bowl_cards.length - 1}`, lands);
      effects.sound("plop", lands);
      const said = table.doc.says[event.move];
      const say = said && (said.key ? table.t(said.key) : said.text);
      if (say)
        table.speak(seat, table.t("board.pie.announce", { amount: signed({ op, value }), say }));
    },
  };
}

/** @param {string} card @returns {Cue} */
function discard(card) {
  return {
    ms: 700,
    run: (params, scene) => playCard(scene, params.seat, params.card ?? card, ["discard"]),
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
      playCard(scene, seat, card, ["discard"]);
      scene.table.speak(seat, scene.table.t("board.pie.skip"));
    },
  },
  draw: {
    ms: 130,
    run: ({ seat, card }, scene) => receive(scene, seat, card, scene.effects.now("deck")),
  },
  ruin: {
    ms: 1000,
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
    ms: 800,
    run({ seat, pie }, scene) {
      const { effects, at, ms } = scene;
      const from = effects.now("pie");
      effects.fly(pieFace(pie), from, effects.now(`pile-${seat}`), { at, ms }, { waits: true });
      effects.burst(from, { at, ms: 800 });
      effects.sound("bake", at);
      effects.bump(`pile-${seat}`, at + ms);
      score(scene, seat, pie, at + ms);
      shout(scene, "board.baked", "pie");
      // A pie goes by its points, which need not be the total that baked it.
      const mixed = scene.events.filter(
        (each) => each.move === scene.event.move && each.params.after,
      );
      stir(scene, mixed.at(-1)?.params.after ?? pie, 0, at + ms / 2);
    },
  },
  pie: { ms: 100, run: (_, { effects, at }) => effects.arrive("pie", at) },
  snatch: {
    ms: 1400,
    run({ seat, victim, pie }, scene) {
      const { effects, at, ms } = scene;
      playCard(scene, seat, "snatch", ["discard"], undefined, 0.5);
      const [from, to] = [effects.now(`pile-${victim}`), effects.now(`pile-${seat}`)];
      const slot = { at: at + ms * 0.4, ms: ms * 0.6 };
      effects.fly(pieFace(pie), from, to, slot, { via: effects.now("stage") });
      effects.shake(effects.element(`seat-${victim}`), slot.at);
      effects.sound("whoosh", slot.at);
      score(scene, victim, -pie, slot.at);
      score(scene, seat, pie, at + ms);
    },
  },
  rewind: {
    ms: 1100,
    run({ seat, owner, card, before, after }, scene) {
      const { effects, ms } = scene;
      const at = playCard(scene, seat, "rewind", ["discard"], undefined, 0.6);
      receive({ ...scene, at, ms: ms * 0.4 }, owner, card, effects.now("total"));
      stir(scene, before, after, at);
      effects.sound("whoosh", at);
    },
  },
  reshuffle: {
    ms: 400,
    run(_, { effects, at, ms }) {
      for (const late of [0, 80, 160]) {
        effects.fly(cardBack(), effects.now("discard"), effects.now("deck"), { at: at + late, ms });
      }
      effects.sound("whoosh", at);
    },
  },
  stale: { ms: 600, run: (_, scene) => splat(scene, "pie", scene.at) },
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
