// On the play page: the way to the race that this board is part of.

import { pointToContest } from "../../contests/signpost.js";
import { raceWords } from "./words.js";

/** @param {import("../../app/play/page.js").PlayPage} page */
export const attach = (page) =>
  pointToContest(page, {
    text: raceWords.partOfRace,
    path: `/r/${page.game.info.race_id}`,
    link: raceWords.wholeRace,
  });
