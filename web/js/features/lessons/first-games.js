// During a player's first games: one small offer of the lessons, and why a card cannot move.

import { readTally } from "../../game/tally.js";
import { recall, remember } from "../../player/settings.js";
import { button, h, iconButton, navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { loadStyles } from "../../ui/loading.js";
import { beginnerWords } from "./beginner-words.js";
import { explainBlockedCards } from "./blocked.js";

loadStyles("offer.css", import.meta.url);

const FIRST_GAMES = 5;
const GAMES_WITH_OFFER = 2;

const gamesPlayed = () =>
  Object.values(readTally()?.stats ?? {}).reduce((games, { played }) => games + played, 0);

/** It goes with the first move, and for good with its cross. @param {import("../../app/play/page.js").PlayPage} page */
function offerLessons({ game, tray }) {
  const offer = h(
    "div",
    { class: "panel lesson-offer" },
    button(beginnerWords.offer, () => navigate("/lessons"), { class: "link" }),
    iconButton(beginnerWords.dismiss, ICONS.close, () => {
      remember("lessonsOffered", true);
      offer.remove();
    }),
  );
  tray.append(offer);
  game.on("applied", () => offer.remove());
}

/** @param {import("../../app/play/page.js").PlayPage} page */
export function attach(page) {
  const { game, table } = page;
  if (gamesPlayed() > FIRST_GAMES) {
    remember("beginner", false);
    return;
  }
  explainBlockedCards(table);
  const isFresh = game.info.solo && game.canAct && !game.state.moves;
  if (isFresh && gamesPlayed() < GAMES_WITH_OFFER && !recall("lessonsOffered")) offerLessons(page);
}
