// What the server says of the site in each page's HTML, and the addresses that follow from it.
// Code names a page by its path from the site's root, such as "/me", wherever the site is mounted.

/**
 * @typedef {object} Site
 * @property {string} base the path that the site is mounted at: "" or "/spider"
 * @property {string[]} languages
 * @property {string[]} features in the order of web/site.json
 * @property {Record<string, string>} pages each path template's module, under web/js
 * @property {string} [name] the operator's name for the site
 * @property {boolean} [generated_names] nobody may type a name
 * @property {boolean} [solver_off] the server has no solver, and so no races and no coach
 * @property {boolean} [locked] the server is private, and this browser has not given its code
 */

/** Node, which runs the unit tests, has no document. @type {Site} */
export const site = {
  base: "",
  languages: ["en"],
  features: [],
  pages: {},
  ...JSON.parse(globalThis.document?.getElementById("site")?.textContent ?? "{}"),
};

/** Every address that the client builds comes through here. @param {string} path */
export const siteUrl = (path) => site.base + path;

/** With the origin, for a socket or for another device. @param {string} path */
export const absoluteUrl = (path) => location.origin + siteUrl(path);

/** The first page has an address in each language, such as "/ru/". */
export const languageInAddress = () =>
  site.languages.find((code) => location.pathname === siteUrl(`/${code}/`));

/** The path of the page on show, from the site's root. */
export function currentPath() {
  if (languageInAddress()) return "/";
  return location.pathname.slice(location.pathname.startsWith(siteUrl("/")) ? site.base.length : 0);
}

/** A name in the browser's storage, which sites under other paths share. @param {string} name */
export const storageName = (name) => `spider${site.base}.${name}`;
