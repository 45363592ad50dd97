// Refuses what the oldest browsers lack, by MDN's data. eslint-plugin-compat would pass static
// methods, such as `AbortSignal.any`.

import { createRequire } from "node:module";

import globals from "globals";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** web/old-browser.js names them too. */
export const OLDEST = { chrome: 111, edge: 111, firefox: 121, safari: 16.4, safari_ios: 16.4 };
/** Used only where the browser is seen to have them. */
const OPTIONAL = [
  "navigator.share",
  "navigator.canShare",
  "navigator.vibrate",
  "navigator.wakeLock",
];

/** The first of the oldest browsers that lacks a feature, if any does. */
const lacking = ({ __compat }) =>
  __compat &&
  Object.keys(OLDEST).find((browser) =>
    [__compat.support[browser]].flat().every(({ version_added, flags, prefix }) => {
      const since = parseFloat(`${version_added}`.replace("≤", ""));
      return flags || prefix || !(since <= OLDEST[browser]);
    }),
  );

/** @param {object} features @param {(name: string) => object} place where each is in the code */
const missing = (features, place) =>
  Object.entries(features).flatMap(([name, feature]) => {
    const browser = lacking(feature);
    return browser ? { ...place(name), message: `${browser} ${OLDEST[browser]} lacks it.` } : [];
  });

const classes = { ...api, ...javascript.builtins };
const objects = { ...classes, navigator: api.Navigator, document: api.Document };
const names = missing({ ...api.Window, ...classes }, (name) => ({ name }));
const properties = Object.entries(objects)
  .flatMap(([object, members]) =>
    missing(members, (name) => ({ object, property: name.replace(/_static$/, "") })),
  )
  .filter(({ object, property }) => !OPTIONAL.includes(`${object}.${property}`));

export default [
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", ...names],
      "no-restricted-properties": ["error", ...properties],
    },
  },
];
