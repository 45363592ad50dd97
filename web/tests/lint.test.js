import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { ESLint } from "eslint";

import { OLDEST } from "../../eslint.browsers.js";

const cwd = fileURLToPath(new URL("../../", import.meta.url));
const eslint = new ESLint({ cwd });

async function faults(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `web/js/${file}` });
  return messages.map(({ message }) => message).join(" ");
}

const IMPORTS = [
  ["api/new.js", "../ui/dom.js", /^api must not depend on ui/],
  ["board/new.js", "../ui/dom.js", /^board must not depend on ui/],
  ["app/new.js", "../features/one/page.js", /^app must not depend on features/],
  ["main.js", "./features/one/page.js", /^Only the one feature/],
  ["features/two/new.js", "../one/page.js", /^Only the one feature/],
  ["app/play/switching.js", "./page.js", /^An import circle/],
  // The way back is an `import()` in table.js.
  ["table/hints.js", "./table.js", /^An import circle/],
  ["unlisted/new.js", "../ui/dom.js", /^Add unlisted to LAYERS/],
  ["features/one/new.js", "./page.js", /^$/],
  ["features/one/new.js", "../../ui/dom.js", /^$/],
];

for (const [file, target, expected] of IMPORTS)
  test(`${file} importing ${target} gives ${expected}`, async () => {
    for (const code of [
      `import "${target}";`,
      `import("${target}");`,
      `export { name } from "${target}";`,
    ])
      assert.match(await faults(file, code), expected);
  });

for (const [code, expected] of [
  ["import(`./${name}.js`);", /literally/],
  ['export * from "./dom.js";', /joins modules/],
  ["alert(`a ${name && ` b`}`);", /rjsmin/],
  ["alert(location.pathname);", /api\/site/],
  ["document.body.innerHTML = name;", /innerHTML/],
])
  test(`${code} is refused`, async () => assert.match(await faults("ui/new.js", code), expected));

const TAKING_AN_ADDRESS = [
  "alert({ href: $ });",
  "const src = $; alert({ src });",
  "document.body.href = $;",
  'document.body.setAttribute("href", $);',
  "fetch($);",
  "new WebSocket($);",
  "location.assign($);",
  'history.pushState(null, "", $);',
];
const PATHS = ['"/me"', "`/t/${id}`", "path", "pathOf(id)", 'id ? "#top" : path + "?a"'];
const URLS = ["siteUrl(path)", "`${siteUrl(path)}#${id}`", '"#races"', "`?suits=${id}`", "url"];

test("an address reaches the browser only with the site's base before it", async () => {
  const isRefused = async (code) => /api\/site/.test(await faults("ui/new.js", code));
  for (const use of TAKING_AN_ADDRESS)
    for (const address of [...PATHS, ...URLS]) {
      const code = use.replace("$", address);
      assert.equal(await isRefused(code), PATHS.includes(address), code);
    }
  for (const code of ["save(`/api/v1/games/${id}`);", 'style.background = "url(/img/a.svg)";'])
    assert.ok(await isRefused(code), code);
});

test("what the oldest browsers lack is refused, and the notice names them", async () => {
  const browsers = new ESLint({ cwd, overrideConfigFile: "eslint.browsers.js" });
  for (const code of ["AbortSignal.any([]);", "Object.groupBy([], String);", "/[a]/v;"]) {
    const [{ errorCount }] = await browsers.lintText(code, { filePath: "web/js/ui/new.js" });
    assert.equal(errorCount, 1, code);
  }
  const notice = readFileSync(`${cwd}web/old-browser.js`, "utf8");
  for (const version of Object.values(OLDEST))
    assert.equal(notice.split(` ${version}`).length, 3, `${version}`);
});
