// Finds the page that an address names, in the list that the server read from web/site.json.

import { site } from "../api/site.js";

/**
 * A page fills `root`. `params` are the values in its path, in order. When `signal` aborts, it must
 * let go of its sockets, timers and listeners.
 * @typedef {{mount(root: HTMLElement, params: string[], signal: AbortSignal): Promise<void> | void}} Page
 */

/** @param {string} path @returns {{module: string, params: string[]}} */
export function findPage(path) {
  for (const [template, module] of Object.entries(site.pages)) {
    const found = RegExp(`^${template.replace(/\{\w+\}/g, "([^/]+)")}$`).exec(path);
    if (found) return { module, params: found.slice(1) };
  }
  return { module: site.pages["/"], params: [] };
}

/** @param {string} module @returns {Promise<Page>} */
// eslint-disable-next-line spider/imports -- the one place where a page is loaded
export const importPage = (module) => import(`../${module}`);
