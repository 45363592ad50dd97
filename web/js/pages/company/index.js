// What playing together adds to the play page. This much loads with every game, so it only decides
// what else is needed, and when.

import { labels } from "../../i18n/company.js";
import { recall, remember } from "../../state/settings.js";
import { button, h, ICONS, keepLoading, lazy, navigate } from "../../ui/dom.js";

/** @typedef {import("../play/index.js").PlayPage} PlayPage */

const REPLAY = "M12 2.5a9.5 9.5 0 1 0 .01 0M10 8.5v7l6-3.5Z";
const PERSON = "M12 4a4 4 0 1 0 .01 0M4.5 20.5c.8-3.7 3.7-5.5 7.5-5.5s6.7 1.8 7.5 5.5";
const FOLDER = "M3.5 6h6l2 2.5h9V19h-17Z";

const dialogs = () => lazy(() => import("./dialogs.js"));
const files = () => lazy(() => import("../files/dialog.js"));
const daily = () => lazy(() => import("../daily/attempt.js"));

/** Notes an owner's company, so that it hears when they open another game. @param {PlayPage} page */
function keepCompany(page) {
  const { game, signal } = page;
  if (game.you.role !== "owner" || game.info.race_id || !game.canAct) return;
  const load = () => keepLoading(() => lazy(() => import("./next-game.js")), signal);
  /** @returns {import("./next-game.js").Hosted | null} */
  const hosted = () => recall("hosted", "sessionStorage");
  const before = hosted();
  if (before?.from === game.id || (before?.id === game.id && before.next)) {
    remember("hosted", { id: before.id, partners: before.partners }, "sessionStorage");
    load().then((module) => module?.comeBack(page));
  }
  if (before && before.id !== game.id)
    load().then((module) => module?.leaveCompany(page, { ...before, from: undefined }));
  function note() {
    const partners = (game.presence?.players.length ?? 0) > 1;
    const from = hosted()?.id === game.id ? hosted()?.from : undefined;
    if (partners || game.presence?.watchers || game.info.listed)
      remember("hosted", { id: game.id, partners, from }, "sessionStorage");
  }
  game.on("message", ({ type }) => type === "presence" && note());
  signal.addEventListener("abort", note);
}

/** @param {PlayPage} page */
export function attach(page) {
  const { game, signal } = page;
  /**
   * @template {{attach(page: PlayPage): void}} Module
   * @param {() => Promise<Module>} load
   */
  const add = async (load) => (await keepLoading(load, signal))?.attach(page);
  const showReplay = () => navigate(`/g/${game.id}/replay`);

  page.menu.push(() => [
    game.version > 0 && { group: "game", label: labels.replay, icon: REPLAY, run: showReplay },
    game.info.ranked &&
      game.canAct && {
        group: "game",
        label: labels.giveUp,
        icon: ICONS.close,
        run: async () => (await daily()).confirmGivingUp(game),
      },
    {
      group: "together",
      label: labels.together,
      icon: ICONS.people,
      run: async () => (await dialogs()).showTogether(page),
    },
    {
      group: "together",
      label: labels.watchLink,
      icon: ICONS.eye,
      run: async () => (await dialogs()).showWatchLink(game),
    },
    { group: "app", label: labels.profile, icon: PERSON, run: () => navigate("/me") },
    {
      group: "app",
      label: labels.files,
      icon: FOLDER,
      run: async () => (await files()).showFiles(game),
    },
  ]);
  page.winNotice.push(() => {
    const notice = h("div", { class: "stack" });
    if (game.info.ranked)
      keepLoading(daily, signal).then((attempt) => attempt?.describeWin(notice, game));
    else notice.append(button(labels.replay, showReplay, { class: "link", icon: REPLAY }));
    return notice;
  });

  if (game.info.day) add(daily);
  if (game.info.kind === "guess") add(files);
  if (game.info.race_id) add(() => lazy(() => import("../race/signpost.js")));

  keepCompany(page);

  /** What was said while the code that shows it was on its way. @type {import("../together/crowd.js").Message[]} */
  const missed = [];
  const solitude = new AbortController();
  let loading = false;
  function meetCompany() {
    if (loading) return;
    loading = true;
    lazy(() => import("./company.js")).then(
      ({ attachCompany }) => (solitude.abort(), signal.aborted || attachCompany(page, missed)),
      () => (loading = false),
    );
  }
  const hasCompany = () => !game.isPlayer || game.state.shared || game.presence?.watchers;
  game.on(
    "message",
    (message) => {
      if (message.type === "reaction" || message.type === "suggestion") missed.push(message);
      if (hasCompany() || missed.length) meetCompany();
    },
    solitude.signal,
  );
  if (hasCompany()) meetCompany();
}
