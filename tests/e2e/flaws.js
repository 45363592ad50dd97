// Lists what is cut, touches or is covered in the top dialog, or on the page if there is none.
// `longNames` are players' names that no box could hold, and so may be cut short.

(longNames) => {
  const LEAST_GAP = 4;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const flaws = new Set();
  const style = (element) => getComputedStyle(element);
  const lineage = (element) => (element === root ? [root] : [element, ...lineage(element.parentElement)]);
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const isPainted = (element) => style(element).backgroundColor !== "rgba(0, 0, 0, 0)";
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    lineage(element).every((each) => style(each).clipPath === "none");

  /** A line's box is taller than its letters, so only the middle of it counts. */
  const linesOf = (range) =>
    [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 }));

  const texts = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.matches("textarea, details:not([open])") || !isShown(element)) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const parents = lineage(element);
    const block = parents.find((each) => style(each).display !== "inline");
    const clips = parents.filter((each) => ["hidden", "clip"].includes(style(each).overflowX));
    // The lines past a clamp are not drawn. `findCut` says whether they may be left out.
    const clamp = parents.find((each) => style(each).webkitLineClamp !== "none");
    const lines = () =>
      linesOf(range)
        .filter(({ top }) => !clamp || top < clamp.getBoundingClientRect().bottom)
        .map((line) => {
          const boxes = [line, ...clips.map((each) => each.getBoundingClientRect())];
          const [left, right] = [Math.max(...boxes.map((b) => b.left)), Math.min(...boxes.map((b) => b.right))];
          return { ...line, left, right };
        })
        .filter(({ left, right }) => left < right);
    texts.push({ label: `"${data.trim().slice(0, 40)}"`, data, element, range, parents, block, lines });
  }

  function findCut({ label, data, range, parents, block }) {
    if (longNames.some((name) => block.textContent.includes(name) || data.includes(name))) return;
    const lines = linesOf(range);
    let scrolls = false;
    for (const parent of parents.filter((each) => each !== document.body)) {
      const { overflowX, overflowY } = style(parent);
      scrolls ||= ["auto", "scroll"].includes(overflowY);
      if (overflowX === "visible" && !isPainted(parent) && !parent.matches("button")) continue;
      const box = parent.getBoundingClientRect();
      const wide = (line) => line.left < box.left - 0.5 || line.right > box.right + 0.5;
      const tall = (line) => line.top < box.top - 1 || line.bottom > box.bottom + 1;
      if (lines.some((line) => wide(line) || (!scrolls && tall(line)))) flaws.add(`${label} is cut by ${nameOf(parent)}`);
    }
    const { clientWidth } = document.documentElement;
    if (lines.some(({ left, right }) => left < 0 || right > clientWidth)) flaws.add(`${label} is cut by the window`);
  }

  /** What floats is left to `findCovered`, and a pane that scrolls hides what lies beyond its edge. */
  const isPane = (element) => ["auto", "scroll"].includes(style(element).overflowY) && element.scrollHeight > element.clientHeight;
  const layerOf = ({ parents }) =>
    parents.find((each) => ["fixed", "sticky"].includes(style(each).position) || each.matches(".dialog-body") || isPane(each));

  function findTouching() {
    const placed = texts.map((text) => ({ ...text, boxes: text.lines(), layer: layerOf(text) }));
    const touch = (a, b) =>
      a.top < b.bottom && b.top < a.bottom && Math.max(a.left - b.right, b.left - a.right) < LEAST_GAP;
    placed.forEach((one, index) => {
      for (const other of placed.slice(index + 1)) {
        if (one.block === other.block || one.layer !== other.layer) continue;
        if (one.boxes.some((a) => other.boxes.some((b) => touch(a, b)))) flaws.add(`${one.label} touches ${other.label}`);
      }
    });
  }

  /** What is painted over a point of an element. What soon goes by itself is let off. */
  function coverAt(element, x, y) {
    const stack = document.elementsFromPoint(x, y);
    const depth = stack.findIndex((each) => each === element);
    const board = element.closest(".board");
    return stack
      .slice(0, Math.max(0, depth))
      .find((each) => isPainted(each) && !board?.contains(each) && !each.closest(".toast, .countdown") && each.checkVisibility({ opacityProperty: true }));
  }

  function findCovered() {
    const indices = [...root.querySelectorAll(".felt .card[data-card]")].map((element) => {
      const lines = () => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [{ left, right, top, bottom: (top + bottom) / 2 }];
      };
      return { label: "a card", element, lines };
    });
    const scroller = root.querySelector(".dialog-body") ?? document.scrollingElement;
    const [start, end] = [scroller.scrollTop, scroller.scrollHeight - scroller.clientHeight];
    const stops = Array.from({ length: Math.ceil(end / scroller.clientHeight) + 1 }, (_, i) => Math.min(end, i * scroller.clientHeight));
    for (const stop of stops) {
      scroller.scrollTop = stop;
      for (const { label, element, lines } of [...texts, ...indices]) {
        for (const { left, right, top, bottom } of lines()) {
          const y = (top + bottom) / 2;
          for (const x of [left + 1, (left + right) / 2, right - 1]) {
            const cover = coverAt(element, x, y);
            if (cover && !scrollsClear(cover, stop, end)) flaws.add(`${label} is covered by ${nameOf(cover)}`);
          }
        }
      }
    }
    scroller.scrollTop = start;
  }

  /** A page may pass under a bar as wide as itself, if it can still be scrolled out from there. */
  function scrollsClear(cover, stop, end) {
    const bar = lineage(cover).find((each) => ["fixed", "sticky"].includes(style(each).position));
    if (!bar || !isPainted(bar)) return false;
    const { width, top } = bar.getBoundingClientRect();
    return width > 0.9 * innerWidth && (top < innerHeight / 2 ? stop > 0 : stop < end);
  }

  // Only what takes presses can be found by its place.
  const everything = new CSSStyleSheet();
  everything.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(everything);
  texts.forEach(findCut);
  findTouching();
  findCovered();
  document.adoptedStyleSheets.pop();
  return [...flaws];
};
