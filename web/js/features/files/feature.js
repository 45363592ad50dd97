// Opening and saving games as files, and entering and following one that is played elsewhere.

import { navigate } from "../../ui/dom.js";
import { ICONS } from "../../ui/icons.js";
import { keepLoading, lazy } from "../../ui/loading.js";
import { fileLabels } from "./labels.js";

const dialog = () => lazy(() => import("./dialog.js"));
const follow = () => lazy(() => import("./follow.js"));
const openEditor = () => navigate("/editor");

/** @type {import("../../app/features.js").Feature} */
export default {
  attach(page) {
    const { game, signal } = page;
    const run = async () => (await dialog()).showFiles(game);
    page.newGame.push(() => [
      { label: fileLabels.enterTable, icon: ICONS.pencil, run: openEditor },
      { label: fileLabels.openOrSave, icon: ICONS.folder, run },
    ]);
    const edit = async () => (await lazy(() => import("./edit-table.js"))).editTable(page);
    if (["guess", "import"].includes(game.info.kind))
      page.menu.push(() => [
        game.canAct && { label: fileLabels.editTable, icon: ICONS.pencil, run: edit },
      ]);
    if (game.info.kind === "guess")
      keepLoading(follow, signal).then((module) => module?.attach(page));
  },
  profileItems: () => [
    {
      label: fileLabels.openFile,
      icon: ICONS.upload,
      run: async () => (await dialog()).showFiles(),
    },
  ],
  replaySharing: async ({ id, you }) =>
    you.can_reveal && (await lazy(() => import("./save.js"))).saveLink(id),
};
