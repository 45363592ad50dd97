import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { ESLint } from "eslint";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("../../", import.meta.url)) });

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
      `export * from "${target}";`,
    ])
      assert.match(await faults(file, code), expected);
  });

for (const [code, expected] of [
  ["import(`./${name}.js`);", /literally/],
  ["alert(`a ${name && ` b`}`);", /rjsmin/],
  ['alert({ href: "/me" });', /api\/site/],
  ["alert(location.pathname);", /api\/site/],
  ["document.body.innerHTML = name;", /innerHTML/],
])
  test(`${code} is refused`, async () => assert.match(await faults("ui/new.js", code), expected));
