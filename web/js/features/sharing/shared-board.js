// One board for several players: who is at it and who moved.

import { commonWords } from "../../i18n/common.js";
import { announce, button, fill, h, toast } from "../../ui/dom.js";
import { lazy } from "../../ui/loading.js";
import { avatar, nameOf, spokenName } from "../../ui/people.js";
import { answerInvitation } from "./invitation.js";
import { sharingWords } from "./words.js";

/**
 * @typedef {import("../../app/play/page.js").PlayPage} PlayPage
 * @typedef {import("../../api/protocol.js").Player} Player
 */

const FLAG_MS = 2200;

/**
 * Pins a name for a moment to the cards that its bearer has just moved.
 * @param {import("../../board/board.js").Board} board
 * @param {import("../../api/protocol.js").Command} command
 * @param {Player} player
 */
function flagMove(board, command, player) {
  board.element.querySelector(".move-flag")?.remove();
  const flag = h("p", { class: "move-flag", "aria-hidden": "true" }, avatar({ player }));
  flag.append(nameOf({ player }));
  board.element.append(flag);
  const { x, y, width, height } = board.box(
    command.type === "move" ? { column: command.to } : "stock",
  );
  const left = Math.min(x + (width - flag.offsetWidth) / 2, board.frame.width - flag.offsetWidth);
  const top = Math.min(y + height + 4, board.frame.height - flag.offsetHeight);
  flag.style.transform = `translate(${Math.max(0, left)}px, ${top}px)`;
  setTimeout(() => flag.remove(), FLAG_MS);
}

/** @param {PlayPage} page @param {import("../../ui/crowd.js").Crowd} crowd */
export function attachSharedBoard(page, crowd) {
  const { game, table, banner } = page;
  const invite = async () => (await lazy(() => import("./dialogs.js"))).showInvitation(game);
  const manage = () =>
    crowd.showDialog(
      ["reactions", "suggestions"],
      game.you.can_invite && game.canAct && button(sharingWords.invitation, invite),
    );
  const strip = button("", manage, { class: "partners" });
  (banner.querySelector(".partners-place") ?? banner).append(strip);

  const seats = () => game.presence?.players ?? [];
  let known = new Set(seats().map(({ player }) => player.id));
  /** @type {string | null} */
  let lastMover = null;
  let { role } = game.you;
  let dismissed = false;
  let collided = false;

  function drawSeats() {
    strip.hidden = seats().length < 2;
    fill(
      strip,
      ...seats().map(({ player, online }) =>
        h(
          "span",
          { class: `${player.id === lastMover ? "moved" : ""} ${online ? "" : "away"}` },
          avatar({ player }),
          player.id === game.you.player_id ? h("b", {}, commonWords.yourself) : nameOf({ player }),
          !online && h("i", { class: "visually-hidden" }, commonWords.away),
        ),
      ),
    );
  }

  game.on("message", ({ type }) => {
    if (role === "partner" && !game.isPlayer) {
      dismissed = true;
      toast(sharingWords.dismissed);
    }
    ({ role } = game.you);
    if (type !== "presence") return;
    for (const { player } of known.size ? seats() : [])
      if (!known.has(player.id) && player.id !== game.you.player_id)
        toast(sharingWords.joined(spokenName({ player })));
    known = new Set(seats().map(({ player }) => player.id));
    drawSeats();
  });
  game.on("refused", ({ code }) => {
    // A move made without a connection is refused just after the news, and must not hide it.
    if (code === "forbidden" && (dismissed || role === "partner"))
      toast(sharingWords.dismissedWithMoves);
    // The command that won a collision is applied straight after ours is taken back.
    collided = code === "stale_version";
    queueMicrotask(() => (collided = false));
  });
  game.on("applied", ({ command, by }) => {
    const player = seats().find((seat) => seat.player.id === by)?.player;
    if (!player || seats().length < 2) return;
    lastMover = by;
    drawSeats();
    if (by === game.you.player_id) return;
    flagMove(table.board, command, player);
    if (collided) toast(sharingWords.collided(spokenName({ player })));
    else announce(sharingWords.movedBy(spokenName({ player })));
  });
  drawSeats();
  answerInvitation(page);
}
