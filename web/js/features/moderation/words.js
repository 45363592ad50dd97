// What players are told about reports and about a moderator's actions.

import { wordList } from "../../i18n/language.js";

export const moderationWords = wordList(import.meta.url, {
  title: "Report a player",
  note: "An offensive name, or an unfair result? A moderator will look. Nobody is told who reported it.",
  name: "Name",
  result: "Result",
  heading: "Title",
  reportHeading: (/** @type {string} */ title) => `Report the title: ${title}`,
  reportName: (/** @type {string} */ name) => `Report the name: ${name}`,
  reportResult: (/** @type {string} */ name) => `Report the result: ${name}`,
  sent: "Report sent. Thank you.",
  gone: "That player or result is no longer here.",
  tooMany: "Many of your reports are waiting already. Try again later.",

  bannedTitle: "You are banned from contests",
  banned:
    "A moderator has banned you from races, tournaments, challenges and the daily ranking, and public lists do not show you. Your games and statistics are kept, and you can go on playing alone or on a shared board.",
  understood: "OK",
  nameReset: "A moderator has replaced your name. You can choose another in your profile.",
  shownAs: (/** @type {string} */ name) =>
    `Public lists show you as “${name}”, because your name looks like a link or a message from the site.`,
  told: {
    unban: "Your ban has been lifted.",
    strike: "A moderator has taken one of your results off its leaderboard.",
    unstrike: "Your result is back on its leaderboard.",
    remove_title: "A moderator has removed your tournament’s name.",
    unlist: "A moderator has taken your game out of “Live now”.",
  },
});
