// The puzzles that one game left unsolved, `/g/{id}/puzzles`. `#2` opens the second. None is rated.

import { Reel } from "../../game/reel.js";
import { missedChances } from "../../rules/missed.js";
import { h, navigate } from "../../ui/dom.js";
import { Solving } from "./solving.js";
import { puzzleWords } from "./words.js";

/** @param {HTMLElement} root @param {string[]} params @param {AbortSignal} signal */
export async function mount(root, [id], signal) {
  const reel = new Reel(id, true);
  while ((await reel.loadMore()) && !signal.aborted);
  const chances = await missedChances(reel.last, (step) => reel.at(step).state, signal);
  if (signal.aborted) return;
  const toReview = () => navigate(`/g/${id}/review`, { replace: true });
  const number = Number(location.hash.slice(1)) || 1;
  const chance = chances[number - 1];
  if (!chance) {
    toReview();
    return;
  }

  const isLast = number === chances.length;
  const task = {
    ...chance,
    title: puzzleWords.puzzle,
    nextLabel: isLast ? puzzleWords.toReview : puzzleWords.next,
    onNext: isLast ? toReview : () => navigate(`/g/${id}/puzzles#${number + 1}`, { replace: true }),
  };
  new Solving(root, task, signal).screen.about.append(
    h("b", {}, puzzleWords.numbered(number, chances.length)),
    h("small", {}, puzzleWords.fromGame(chance.step + 1)),
  );
}
