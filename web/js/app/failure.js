// Shown in place of a page that could not be opened.

import { ApiError } from "../api/http.js";
import { currentPath, siteUrl } from "../api/site.js";
import { errorText } from "../i18n/errors.js";
import { tableWords } from "../i18n/table.js";
import { button, h, navigate, reopenPage } from "../ui/dom.js";

const RETRY_MS = 4000;

/** @param {HTMLElement} root @param {unknown} error @param {AbortSignal} signal */
export function showFailure(root, error, signal) {
  if (!(error instanceof ApiError)) reportError(error);
  const passing =
    error instanceof ApiError && ["offline", "unavailable", "rate_limited"].includes(error.code);
  const lasting = error instanceof ApiError && !passing;
  const retry = () => reopenPage(history.state);
  const action = lasting
    ? h("a", { class: "button primary", href: siteUrl("/") }, tableWords.play)
    : button(tableWords.retry, passing ? retry : () => location.reload(), {
        class: "button primary",
      });
  // The table needs no connection, and an installed app has no Back button.
  const toTable = passing && currentPath() !== "/" && button(tableWords.play, () => navigate("/"));
  document.title = tableWords.name;
  root.replaceChildren(
    h(
      "div",
      { class: "panel failure" },
      h("h1", {}, tableWords.name),
      h("p", { role: "alert" }, errorText(error)),
      action,
      toTable,
    ),
  );
  if (!passing) return;
  const timer = setTimeout(retry, RETRY_MS);
  addEventListener("online", retry, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
