// What a table needs of a game. `LiveGame` gives it from the server, and `soloGame` from the device.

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
 * @property {boolean} playerIsGone why it is "gone": the profile that played it is
 * @property {boolean} isPlayer
 * @property {boolean} canAct the viewer plays, and the game takes commands
 * @property {number} backlog how many commands and inputs have yet to be answered
 * @property {boolean} isLocal it is played on the device, so it has no backlog and needs no connection
 * @property {() => number} elapsed the game's clock, in milliseconds
 * @property {boolean} canPause the clock is the device's, and the game is not over
 * @property {boolean} paused
 * @property {() => void} pause stops the clock if `canPause`, and emits `change`
 * @property {() => void} resume
 * @property {(action: () => void, settled?: boolean) => boolean} whenReady runs an input once the
 *   table is known, or with `settled` once there is no backlog; false if it was dropped
 * @property {(commands: Command[]) => void} playAll is called from `whenReady`. On the device they
 *   cost one change, with events for the last one only, and none is played if any is illegal.
 * @property {() => import("../rules/table.js").Table[]} [line] every table that undo and redo
 *   reach, by its number of moves, for a game on the device
 * @property {() => Promise<State[]>} [fetchLine] the same, for a game on the server
 * @property {() => Promise<import("../api/protocol.js").Hints>} hints
 * @property {<Name extends keyof Events>(name: Name, listener: (detail: Events[Name]) => void,
 *   signal?: AbortSignal) => void} on
 */

/** @typedef {Pick<import("../api/protocol.js").GameResult, "time_ms" | "new_best_time" | "new_fewest_moves">
 *   & Partial<import("../api/protocol.js").GameResult>} Result */

/**
 * What the play page and its features use besides.
 * @typedef {object} Hosted
 * @property {string} id a stand-in until the server has the game; `change` tells of a new one.
 *   `untilSent` in device.js gives the server's, and each `api` call with a `game_id` waits for it.
 * @property {() => Promise<Result>} result of a win
 * @property {number} version
 * @property {() => number} now the server's time
 * @property {import("../api/protocol.js").Presence | null} presence
 * @property {(message: import("../api/protocol.js").GameClientMessage) => boolean} tell sends a
 *   message that is not a command; false without a connection
 * @property {(snapshot: import("../api/protocol.js").Snapshot) => void} adopt takes in an HTTP answer
 * @property {() => void} resync starts again from a snapshot
 */

/** @typedef {GameSource & Hosted} PageGame */

export {};
