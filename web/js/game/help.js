// What helped a game, as far as the device knows. Help is only ever added.

/** @typedef {Required<import("../api/protocol.js").Help>} Help */

/** @type {Help} */
export const NO_HELP = { hints: 0, solver: false, partner: false, elsewhere: false };

/** A count of null means that some hints may have been taken. @param {Help} a @param {Partial<Help>} b @returns {Help} */
export const addHelp = (a, b) => ({
  hints: Math.max(a.hints ?? 0, b.hints ?? 0) || (a.hints === null || b.hints === null ? null : 0),
  solver: a.solver || !!b.solver,
  partner: a.partner || !!b.partner,
  elsewhere: a.elsewhere || !!b.elsewhere,
});

/** No undo and no help. A game whose hints were never counted is not clean. @param {Help} help @param {number} undos */
export const isClean = ({ hints, solver, partner, elsewhere }, undos) =>
  hints === 0 && !(undos || solver || partner || elsewhere);

/** Whether the device knows of help that the server does not. @param {{help: Help, helpSent: Help}} copy */
export const hasUnsentHelp = ({ help, helpSent }) =>
  JSON.stringify(addHelp(helpSent, help)) !== JSON.stringify(addHelp(helpSent, NO_HELP));
