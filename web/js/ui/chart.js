// A line chart. To the keyboard and to a screen reader it is a slider over its points.

import { h } from "./dom.js";
import { loadStyles } from "./loading.js";

loadStyles("chart.css");

/** Stretches paths, drawn on a square of 100, over its whole box. @param {Record<string, string>} paths by class */
function drawingOf(paths) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  for (const [name, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", outline);
  }
  return svg;
}

/**
 * @param {object} chart
 * @param {string} chart.label
 * @param {(number | null)[]} chart.heights from 0 to 1, evenly spaced; null has no value
 * @param {(point: number) => string} chart.describe
 * @param {(point: number) => void} chart.onPick the reader asks for a point; `show` goes there
 * @param {number[]} [chart.drops] for each point, the length of a stroke that hangs from it
 * @param {number[]} [chart.numbered] points to mark with 1, 2, 3…
 */
export function lineChart({ label, heights, describe, onPick, numbered = [], drops = [] }) {
  const last = heights.length - 1;
  /** @param {number} point */
  const across = (point) => (last ? point / last : 0.5);
  const corners = heights.flatMap((height, point) =>
    height === null ? [] : [[100 * across(point), 100 * (1 - height)]],
  );
  const line = corners.length ? `M${corners.join("L")}` : "";
  const drawing = drawingOf({
    grid: "M0 0H100M0 50H100M0 100H100",
    area: line && `${line}V100H${corners[0][0]}Z`,
    drops: drops.map((drop, point) => (drop ? `M${corners[point]}v${100 * drop}` : "")).join(""),
    line,
  });

  /** @param {HTMLElement} mark @param {number} point */
  function place(mark, point) {
    mark.style.setProperty("--x", `${across(point)}`);
    mark.style.setProperty("--y", `${heights[point] ?? 0}`);
    mark.classList.toggle("no-value", heights[point] === null);
    return mark;
  }
  const cursor = h("i", { class: "cursor" });
  const numbers = numbered.map((point, rank) =>
    place(h("b", { class: "number", "aria-hidden": "true" }, `${rank + 1}`), point),
  );
  const slider = h("input", {
    type: "range",
    max: last,
    "aria-label": label,
    oninput: () => onPick(slider.valueAsNumber),
  });

  // On iOS a slider follows only a finger that starts on its thumb, so the chart takes the pointer.
  /** @param {PointerEvent} event */
  function follow({ clientX, pointerId }) {
    if (!element.hasPointerCapture(pointerId)) return;
    const { left, width } = drawing.getBoundingClientRect();
    const point = Math.round(last * Math.min(1, Math.max(0, (clientX - left) / width)));
    const gap = (/** @type {number} */ each) => Math.abs(left + across(each) * width - clientX);
    onPick(numbered.find((each) => gap(each) < 8) ?? point);
  }
  /** @type {HTMLElement} */
  const element = h(
    "div",
    {
      class: "chart",
      onpointerdown: (event) => (element.setPointerCapture(event.pointerId), follow(event)),
      onpointermove: follow,
    },
    h("div", { class: "plot" }, drawing, cursor, ...numbers.reverse()),
    slider,
  );

  /** @param {number} point */
  function show(point) {
    slider.value = `${point}`;
    slider.ariaValueText = describe(point);
    place(cursor, point);
  }
  return { element, show };
}
