// The profile, `/me`: the player's results and games, and below them the account's tools.

import { ifReachable } from "../../api/http.js";
import { mountShell } from "../../app/shell.js";
import { statistics } from "../../app/statistics.js";
import { errorText } from "../../i18n/errors.js";
import { menuWords } from "../../i18n/menus.js";
import { knownPlayer, onPlayerGone, whoAmI } from "../../player/session.js";
import { h } from "../../ui/dom.js";
import { loadStyles } from "../../ui/loading.js";
import { section } from "../../ui/parts.js";
import { accountSection } from "./account.js";
import { freshStartButton } from "./fresh-start.js";
import { historyOf } from "./history.js";
import { profileLabels } from "./labels.js";
import { progressSection } from "./progress.js";
import { ratingsSection } from "./ratings.js";
import { redraw } from "./redraw.js";
import { profileWords } from "./words.js";

loadStyles("menus.css");
loadStyles("lists.css");
loadStyles("style.css", import.meta.url);

/** @param {HTMLElement} root @param {string[]} _params @param {AbortSignal} signal */
export async function mount(root, _params, signal) {
  const known = knownPlayer();
  const named = await (known ? ifReachable(whoAmI()) : whoAmI());
  const me = named === undefined ? known : named;
  if (signal.aborted) return;
  const { subtitle, content } = mountShell(root, "me", profileLabels.tab, "profile");
  onPlayerGone(() => redraw(errorText("unauthenticated")), signal);
  subtitle.append(profileWords.noAccount);
  const freshStart = me && freshStartButton(me);
  const results = freshStart && [
    section(menuWords.statistics, statistics(freshStart), freshStart),
    ratingsSection(signal),
    progressSection(signal),
  ];
  const columns = [results, [historyOf(me, signal), accountSection(me)]];
  content.append(...columns.flatMap((panels) => (panels ? h("div", {}, ...panels) : [])));
}
