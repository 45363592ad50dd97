// What a table needs of a game. `LiveGame` gives it from the server; a local source may too.

/**
 * @typedef {import("../api/protocol.js").State} State
 * @typedef {import("../api/protocol.js").Command} Command
 * @typedef {import("./live-game.js").Events} Events
 */

/**
 * All that `table/` uses. A source may extend `Live`, which gives it `on`, `emit`, `connection`
 * and `presence`. For each command it emits `sent`, then `change`, then `applied` or `refused`.
 * @typedef {object} GameSource
 * @property {State} state what to draw, forecasts included
 * @property {State} confirmed what is stored; the same as `state` if nothing is forecast
 * @property {import("../api/protocol.js").GameInfo} info
 * @property {import("../api/protocol.js").Viewer} you the viewer's role and capabilities
 * @property {import("./live.js").Connection} connection "offline" and "gone" show a notice
 * @property {boolean} isPlayer
 * @property {boolean} canAct the viewer plays, and the game takes commands
 * @property {number} backlog how many commands and inputs have yet to be answered
 * @property {() => number} elapsed the game's clock, in milliseconds
 * @property {(action: () => void, settled?: boolean) => boolean} whenReady runs an input once the
 *   table is known, or with `settled` once there is no backlog; false if it was dropped
 * @property {(command: Command) => void} play is called from `whenReady`
 * @property {() => Promise<import("../api/protocol.js").Hints>} hints
 * @property {<Name extends keyof Events>(name: Name, listener: (detail: Events[Name]) => void,
 *   signal?: AbortSignal) => void} on
 */

/**
 * What the play page and its features use besides.
 * @typedef {object} Hosted
 * @property {string} id
 * @property {number} version
 * @property {import("../api/protocol.js").Presence | null} presence
 * @property {(message: import("../api/protocol.js").GameClientMessage) => boolean} tell sends a
 *   message that is not a command; false without a connection
 * @property {(snapshot: import("../api/protocol.js").Snapshot) => void} adopt takes in an HTTP answer
 * @property {() => void} resync starts again from a snapshot
 */

/** @typedef {GameSource & Hosted} PageGame */

export {};
