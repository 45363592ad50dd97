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

/** WCAG's contrast ratio of two colours. */
function contrast(...colours) {
  const [one, other] = colours.map((colour) => {
    const full = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
    const [r, g, b] = full.match(/\w\w/g).map((hex) => {
      const part = parseInt(hex, 16) / 255;
      return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  return Math.max(one / other, other / one);
}

/** The colours that the rules for one selector set. */
function tokensOf(selector) {
  const rules = [...read("css/tokens.css").matchAll(/([^{}]+)\{([^{}]+)\}/g)].filter(([, heads]) =>
    heads.split(",").some((head) => head.trim() === selector),
  );
  assert.ok(rules.length, selector);
  const pairs = rules.flatMap(([, , body]) => [...body.matchAll(/--([\w-]+): (#\w+);/g)]);
  return Object.fromEntries(pairs.map(([, name, colour]) => [name, colour]));
}

test("every suit meets WCAG AA on a card, dimmed or not, in every look", () => {
  for (const look of [":root", ':root[data-theme="dark"]', ':root[data-theme="contrast"]']) {
    const tokens = { ...tokensOf(":root"), ...tokensOf(look) };
    for (const ink of ["ink", "red", "blue", "green"])
      for (const paper of ["paper", "paper-locked"])
        assert.ok(contrast(tokens[ink], tokens[paper]) >= 4.5, `${ink} on ${paper} in ${look}`);
  }
});

test("the columns' numbers meet WCAG AA on the lightest part of every table", () => {
  for (const felt of ["green", "blue", "wine", "black"]) {
    const lightest = tokensOf(`[data-felt="${felt}"]`)["felt-centre"];
    assert.ok(contrast(tokensOf(":root")["on-felt"], lightest) >= 4.5, felt);
  }
});
