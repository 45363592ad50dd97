// Runs in every tested page before its own code: reads the table as it is drawn, and lets a test
// slow down, swallow or cut the page's sockets.

window.wire = { delay: 0, swallowSent: false, swallowReceived: false, sockets: [], sent: [] };
wire.cut = () => wire.sockets.splice(0).forEach((socket) => socket.readyState === 1 && socket.close());

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    wire.sockets.push(this);
    this.inbound = Promise.resolve();
    this.addEventListener("message", (event) => {
      this.hasHeard = true;
      if (wire.swallowReceived) return;
      const due = new Promise((resolve) => (wire.delay ? setTimeout(resolve, wire.delay) : resolve()));
      this.inbound = this.inbound.then(() => wire.gate).then(() => due).then(() => this.listener?.(event));
    });
  }

  set onmessage(listener) {
    this.listener = listener;
  }

  send(data) {
    wire.sent.push(JSON.parse(data));
    if (!wire.swallowSent) super.send(data);
  }
};

/** Keeps the server's messages from the page until `wire.release()`. */
wire.hold = () => void (wire.gate = new Promise((resolve) => (wire.release = resolve)));

window.probe = {
  /** From now on, lists each animation of a card in `animated`, as its face and what changes. */
  recordAnimations() {
    this.animated = [];
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
      const card = this.closest(".card");
      if (card) probe.animated.push([card.dataset.card, Object.keys(frames[0] ?? frames)[0]]);
      return animate.call(this, frames, timing);
    };
  },

  /** Every card of a board, with where it is on the screen, lowest first. */
  cards(selector) {
    return [...document.querySelector(selector).querySelectorAll(".card:not(.ghost)")]
      .map((card) => {
        const { x, y, width, height } = card.getBoundingClientRect();
        return { x, y, width, height, face: card.dataset.card ?? null, z: Number(card.style.zIndex) };
      })
      .sort((a, b) => a.z - b.z);
  },

  /** The cards sorted into piles by their position alone, or null if there is no board. */
  piles(selector) {
    const board = document.querySelector(selector);
    if (!board) return null;
    const slots = [...board.querySelectorAll(".slot")].slice(0, 10).map((slot) => slot.getBoundingClientRect().toJSON());
    const columns = slots.map(() => []);
    const aside = [];
    for (const card of this.cards(selector)) {
      const column = slots.findIndex((slot) => Math.abs(slot.x - card.x) < 1 && card.y > slot.y - 1);
      (columns[column] ?? aside).push(card);
    }
    return { slots, columns, stock: aside.filter(({ face }) => !face), home: aside.filter(({ face }) => face) };
  },

  /** As `piles`, once the board has taken up a change of its size, as when a message has gone. */
  async settledPiles(selector) {
    await new Promise((resolve) => {
      const observer = new ResizeObserver(() => resolve(observer.disconnect()));
      observer.observe(document.querySelector(selector));
    });
    return this.piles(selector);
  },

  /** What is drawn, in the shape of a state, or null while any card is moving or out of order. */
  drawn(selector) {
    const piles = this.piles(selector);
    if (!piles || document.querySelector(selector).getAnimations({ subtree: true }).length) return null;
    const yetToTurn = "[data-card][data-side=back], :not([data-card])[data-side=front]";
    if (document.querySelector(selector).querySelector(yetToTurn)) return null;
    if (piles.columns.some((pile) => pile.some((card, i) => i && card.y < pile[i - 1].y))) return null;
    return {
      columns: piles.columns.map((pile) => {
        const down = pile.filter(({ face }) => !face).length;
        return { down, up: pile.slice(down).map(({ face }) => face) };
      }),
      deals_left: piles.stock.length / 10,
      home: piles.home.filter(({ face }) => face[0] === "K").map(({ face }) => face[1]),
    };
  },
};
