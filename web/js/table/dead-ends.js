// Follows a game, and tells when it has been proven to be over.

/** After an undo the old verdict stands this long, so that a notice does not blink at each one. */
const GRACE_MS = 300;

/**
 * The worker is started long before the stock runs out, while its script can still be fetched.
 * @param {import("../game/source.js").GameSource} game
 * @param {(isDead: boolean) => void} onVerdict is called when the verdict changes
 * @param {AbortSignal} signal
 */
export function watchForDeadEnd(game, onVerdict, signal) {
  /** @type {Worker | null} */
  let worker = null;
  /** The table that needs a verdict, and the one that the worker has, both as JSON. */
  let [wanted, searched] = ["", ""];
  let verdict = false;
  let { undos } = game.confirmed;
  let timer = 0;

  /** @param {boolean} isDead */
  function tell(isDead) {
    clearTimeout(timer);
    if (isDead !== verdict) onVerdict((verdict = isDead));
  }

  function startWorker() {
    const workerUrl = new URL("./dead-end-worker.js", import.meta.url);
    const started = new Worker(workerUrl, { type: "module" });
    started.onmessage = ({ data: isDead }) => {
      const isCurrent = searched === wanted;
      searched = "";
      if (isCurrent) tell(isDead);
      else search();
    };
    // The next table tries again. Until then the game's own small search still speaks.
    started.onerror = () => {
      started.terminate();
      [worker, searched] = [null, ""];
      tell(false);
    };
    return started;
  }

  function search() {
    if (searched || !wanted) return;
    (worker ??= startWorker()).postMessage(JSON.parse((searched = wanted)));
  }

  function update() {
    const { columns, deals_left, home, status } = game.confirmed;
    const wentBack = game.confirmed.undos !== undos;
    ({ undos } = game.confirmed);
    if (status !== "playing" || deals_left || game.you.blind || game.connection === "gone") {
      wanted = "";
      return tell(status === "stuck" && game.connection !== "gone");
    }
    const table = JSON.stringify({ columns, deals_left, home });
    if (table === wanted) return;
    wanted = table;
    // Moves never lead out of a dead end, so only an undo puts the verdict in doubt.
    if (wentBack && verdict) {
      clearTimeout(timer);
      timer = setTimeout(() => tell(false), GRACE_MS);
    }
    search();
  }

  if (game.canAct) worker = startWorker();
  game.on("change", update, signal);
  game.on("connection", update, signal);
  signal.addEventListener("abort", () => (worker?.terminate(), clearTimeout(timer)));
  update();
}
