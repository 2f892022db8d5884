// What is drawn over the cards: a hint's rings and arrow, and where a lifted card may go.

import { byId, element, placed, vector } from "./dom.js";

/** @import {Box, Layout} from "./layout.js" */
/** @import {Board} from "./protocol.js" */

/**
 * It joins the lower parts of two cards, and sags, so that it hides no index.
 * @param {Box} from
 * @param {Box} to
 */
function arrow(from, to) {
  const unit = from.width;
  const [[x0, y0], [x1, y1]] = [from, to].map((box) => [
    box.x + unit / 2,
    box.y + box.height - unit * 0.45,
  ]);
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2 + Math.min(Math.abs(x1 - x0) / 4, unit)];
  const degrees = (Math.atan2(y1 - y, x1 - x) * 180) / Math.PI;
  const transform = `translate(${x1} ${y1}) rotate(${degrees}) scale(${unit / 90})`;
  return vector(
    "svg",
    { class: "arrow", "aria-hidden": "true" },
    vector("path", { class: "shaft", d: `M${x0} ${y0}Q${x} ${y} ${x1} ${y1}` }),
    vector("path", { class: "head", d: "M20 0-14-18-7 0-14 18Z", transform }),
  );
}

/**
 * @param {Layout} layout
 * @param {Board["hint"]} hint
 */
export function drawHint(layout, hint) {
  const from = hint && layout.run(hint.card);
  const to = hint?.to && layout.landing(hint.to);
  const marks = [];
  if (from) marks.push(placed(element("div", { className: "ring" }), from));
  if (from && to) marks.push(placed(element("div", { className: "ring to" }), to), arrow(from, to));
  byId("hint").replaceChildren(...marks);
}

/**
 * @param {Layout} layout
 * @param {string[]} ids Of piles.
 * @returns {HTMLElement[]} A button over each, whose value is the pile's id.
 */
export function drawTargets(layout, ids) {
  const targets = ids.flatMap((id) => {
    const [box, pile] = [layout.landing(id), layout.piles.find((one) => one.id === id)];
    const properties = { className: "target", value: id, ariaLabel: pile?.name };
    return box ? [placed(element("button", properties), box)] : [];
  });
  byId("targets").replaceChildren(...targets);
  return targets;
}
