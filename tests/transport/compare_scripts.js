// Parses each script and its published form, and prints the names of those that mean another thing.
// Standard input has `[name, source, published, home]` for each. A joined module is looked for in
// the file `published`, which lies at `home`.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { parse } from "espree";

const trees = new Map();
function statementsOf(code) {
  if (!trees.has(code))
    trees.set(code, parse(code, { ecmaVersion: "latest", sourceType: "module" }));
  return trees.get(code).body;
}
const resolve = (importer, path) => posix.join(importer, "..", path);
const named = (name) => ({ type: "Identifier", name });

/** The names that a statement takes from another module, whether by `import` or by `$load`. */
function importIn(node, name, home) {
  if (node.type === "ImportDeclaration") {
    const pairs = node.specifiers.map(({ imported, local }) => [imported?.name, local.name]);
    return { from: resolve(name, node.source.value), pairs };
  }
  const { id, init } = node.declarations?.[0] ?? {};
  if (init?.callee?.name !== "$load") return null;
  const pairs = id.properties.map(({ key, value }) => [key.name, value.name]);
  return { from: resolve(home, init.arguments[0].value), pairs };
}

/** What a module imports, does and exports, as text. */
function meaning(statements, name, home) {
  const [body, exports] = [[], []];
  for (const node of statements) {
    const imported = importIn(node, name, home);
    if (imported) {
      if (imported.from !== home) body.push(imported);
    } else if (node.type === "ExportNamedDeclaration" && !node.source) {
      const { declaration, specifiers } = node;
      const declared = declaration ? (declaration.declarations ?? [declaration]) : [];
      exports.push(...declared.map(({ id }) => id.name), ...specifiers.map((s) => s.exported.name));
      if (declaration) body.push(declaration);
    } else if (node.type === "ReturnStatement") {
      exports.push(...node.argument.properties.map(({ key }) => key.name));
    } else if (node.type !== "EmptyStatement") body.push(node);
  }
  return JSON.stringify([body, exports.sort()], (key, value) => {
    if (key === "start" || key === "end") return undefined;
    if (typeof value === "bigint") return `${value}n`;
    if (value?.object?.type === "MetaProperty" && value.property.name === "url")
      return named("$url");
    if (value?.type === "ImportExpression") return ["import", value.source];
    return value?.callee?.name === "$import" ? ["import", ...value.arguments] : value;
  });
}

function functionOf(name, published, home) {
  const modules = statementsOf(published)[0].declarations[0].init.properties;
  return modules.find(({ key }) => resolve(home, key.value) === name).value.body.body;
}

for (const [name, source, published, home] of JSON.parse(readFileSync(0))) {
  const found = home ? functionOf(name, published, home) : statementsOf(published);
  const expected = meaning(statementsOf(source), name, null);
  if (meaning(found, name, home ?? "js/joined.js") !== expected) console.log(name);
}
