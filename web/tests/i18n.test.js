import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";

const JS = new URL("../js/", import.meta.url);
const scripts = readdirSync(JS, { recursive: true }).filter((name) => name.endsWith(".js"));
const TRANSLATION = /\.([a-z]+)\.js$/;
const languages = [...new Set(scripts.flatMap((name) => TRANSLATION.exec(name)?.[1] ?? []))];
const lists = scripts.filter((name) => readFileSync(new URL(name, JS)).includes("= wordList("));

// The client reads its languages from the page as it loads.
const textContent = JSON.stringify({ languages: ["en", ...languages] });
globalThis.document = { getElementById: () => ({ textContent }) };
const { changeSettings } = await import("../js/player/settings.js");
changeSettings({ language: "ru" });
const { errorText } = await import("../js/i18n/errors.js");
const { count, formatDate, formatDuration, languageName, translationsLoaded } =
  await import("../js/i18n/language.js");
await translationsLoaded();

test("every list of words has a typed file for every language", () => {
  assert.ok(lists.length > 10 && languages.includes("ru"));
  for (const list of lists)
    for (const code of languages) {
      const translation = readFileSync(new URL(list.replace(/js$/, `${code}.js`), JS), "utf8");
      assert.ok(translation.includes(`@type {typeof import("./${basename(list)}")`), list);
    }
});

test("a language is named as its speakers write it", () => {
  assert.deepEqual(["en", "ru"].map(languageName), ["English", "Русский"]);
});

test("Russian nouns agree with their numbers", () => {
  const forms = [0, 1, 2, 5, 11, 14, 21, 22, 111].map((n) => count(n, "ход", "хода", "ходов"));
  assert.equal(
    forms.join(),
    "0 ходов,1 ход,2 хода,5 ходов,11 ходов,14 ходов,21 ход,22 хода,111 ходов",
  );
  assert.equal(count(21, "move", "moves"), "21 moves");
});

test("times and dates read as people write them", () => {
  assert.deepEqual([0, 59_999, 247_000, 3_847_000].map(formatDuration), [
    "0:00",
    "0:59",
    "4:07",
    "1:04:07",
  ]);
  assert.match(formatDate(new Date(2026, 2, 8)), /^8 марта 2026/);
});

test("an error that the client does not know is still told in the player's language", () => {
  for (const error of ["code_from_a_later_release", "constructor", new TypeError("in English")]) {
    assert.equal(errorText(error), errorText("internal"));
  }
  assert.match(errorText("internal"), /[а-я]/);
});

test("no Russian text was left in English", async () => {
  const texts = (value) =>
    typeof value === "object"
      ? Object.values(value).flatMap(texts)
      : typeof value === "string"
        ? [value]
        : [];
  const modules = await Promise.all(lists.map((name) => import(new URL(name, JS))));
  await translationsLoaded();
  const russian = modules.flatMap(texts);
  assert.ok(russian.length > 100);
  assert.deepEqual(
    russian.filter((text) => /[a-z]{3}/i.test(text) && !/[а-я]/i.test(text)),
    [],
  );
});

test("no line of Russian can begin with a dash", () => {
  const russian = scripts.filter((name) => name.endsWith(".ru.js"));
  assert.ok(russian.length > 10);
  assert.deepEqual(
    russian.filter((name) => readFileSync(new URL(name, JS), "utf8").includes(" —")),
    [],
  );
});
