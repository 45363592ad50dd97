// On the play page: the way to the race that this board is part of.

import { h, navigate } from "../../ui/dom.js";
import { pageLink } from "../../ui/parts.js";
import { raceWords } from "./words.js";

/** @param {import("../../app/play/page.js").PlayPage} page */
export function attach({ game, banner }) {
  const { race_id } = game.info;
  if (!race_id) return;
  const racing = game.canAct || (game.isPlayer && game.state.status === "waiting");
  if (racing) return navigate(`/r/${race_id}`, { replace: true });
  banner.append(
    h(
      "p",
      { class: "signpost", role: "status" },
      h("span", {}, raceWords.partOfRace),
      pageLink(`/r/${race_id}`, {}, raceWords.wholeRace),
    ),
  );
}
