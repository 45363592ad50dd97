// Moves into the journal the copies that the second release kept, whole, in a database of their own.

import { site, storageName } from "../api/site.js";
import { knownPlayer } from "../player/session.js";
import { newCopy, standInId } from "./copy.js";
import { completion, openDatabase } from "./database.js";
import { NO_HELP } from "./help.js";
import { lineOf } from "./line.js";

/** @param {any} old */
export function fromOldCopy({ commands, onServer, hinted, hints, hintsTaken, savedAt, ...old }) {
  const keepsId = onServer || old.id.startsWith("local-");
  return newCopy({
    ...old,
    // A game that was waiting to be made again kept its id. A branch leaves that to the other line.
    id: keepsId ? old.id : standInId(),
    formerIds: keepsId || old.source?.id === old.id ? old.formerIds : [...old.formerIds, old.id],
    line: lineOf(commands),
    after: commands[old.sent - 1]?.id ?? null,
    help: { ...NO_HELP, hints: hinted || hints ? Math.max(1, hints, hintsTaken ?? 0) : 0 },
    playedAt: commands.findLast((/** @type {{at?: number}} */ { at }) => at)?.at,
    openedAt: savedAt,
  });
}

/** @param {import("./journal.js").Journal} journal */
export async function importInto(journal) {
  await importFrom(journal, storageName("games"), () => true);
  // The site may have been at the root before. Another site may be there now, with other players.
  if (site.base)
    await importFrom(journal, "spider.games", (old) => old.you.player_id === knownPlayer()?.id);
}

/** @param {import("./journal.js").Journal} journal @param {string} name @param {(old: any) => boolean} isOurs */
async function importFrom(journal, name, isOurs) {
  const database = await openDatabase(name, ({ transaction }) => transaction?.abort()).catch(
    () => null,
  );
  if (!database) return;
  const reading = database.transaction("games");
  const all = reading.objectStore("games").getAll();
  await completion(reading);
  const ours = all.result.filter(isOurs);
  await Promise.all(ours.map((old) => journal.add(fromOldCopy(old))));
  const store = database.transaction("games", "readwrite").objectStore("games");
  for (const { key, revision } of journal.failing ? [] : ours) {
    // A page of that release may still be open, and have played on meanwhile.
    const now = store.get(key);
    now.onsuccess = () => now.result?.revision === revision && store.delete(key);
  }
  database.close();
}
