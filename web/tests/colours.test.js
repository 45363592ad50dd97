import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const WEB = new URL("../", import.meta.url);
const read = (name) => readFileSync(new URL(name, WEB), "utf8").replace(/\/\*[\s\S]*?\*\//g, "");
const files = readdirSync(WEB, { recursive: true }).filter((name) =>
  /^(css|js)\b.*\.(css|js)$/.test(name),
);
const sheets = files.filter((name) => name.endsWith(".css"));

// The court cards are drawings, the same in every theme.
const MAY_HOLD_COLOURS = /(tokens\.css|courts\.js)$/;
const COLOUR = /#[\da-f]{3,8}\b(?![(.])|\b(rgba?|hsla?|hwb|(ok)?(lab|lch))\(/gi;
const NAMED = /:[^;{}]*[ (,](white|black|red|green|blue|gr[ae]y|silver|gold|yellow|orange)[ ,;)]/g;

test("every colour comes from the tokens", () => {
  assert.ok(read("css/tokens.css").match(COLOUR).length > 50);
  assert.ok("a { color: white; }".match(NAMED));
  for (const name of files.filter((each) => !MAY_HOLD_COLOURS.test(each)))
    assert.deepEqual(read(name).match(COLOUR), null, name);
  for (const name of sheets) assert.deepEqual(read(name).match(NAMED), null, name);
});

test("every custom property that a style sheet needs is set somewhere", () => {
  const all = files.map(read).join("\n");
  const needed = new Set([...all.matchAll(/var\((--[\w-]+)\)/g)].map(([, name]) => name));
  assert.ok(needed.has("--felt"));
  assert.deepEqual(
    [...needed].filter((name) => !all.includes(`${name}:`) && !all.includes(`"${name}"`)),
    [],
  );
});

test("the browser's own bar has the colour of ours before any script runs", () => {
  const [, bar] = /--bar: (#\w+);/.exec(read("css/tokens.css"));
  assert.ok(read("index.html").includes(`name="theme-color" content="${bar}"`));
  assert.equal(JSON.parse(read("manifest.webmanifest")).theme_color, bar);
});
