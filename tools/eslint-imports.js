// The ESLint rule that holds the web client's layers, keeps its features apart and forbids circles.
// It covers `import()` too. Types named in JSDoc are not imports at run time, and are left alone.

import { existsSync, readFileSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";

const IMPORTING =
  "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration";
const COMMENT = /\/\*\*[\s\S]*?\*\/|^\s*\/\/.*/gm;
const SPECIFIER = /\b(?:from |import |import\(\s*)"(\.[^"]+)"/g;

function importsOf(file) {
  if (!existsSync(file)) return [];
  const code = readFileSync(file, "utf8").replace(COMMENT, "");
  return [...code.matchAll(SPECIFIER)].map(([, specifier]) => resolve(dirname(file), specifier));
}

/** The chain of imports that leads from one file to another, if there is one. */
function chain(from, to, seen = new Set()) {
  if (from === to) return [to];
  if (seen.has(from)) return null;
  seen.add(from);
  for (const next of importsOf(from)) {
    const rest = chain(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return null;
}

export default {
  meta: { schema: false },
  create(context) {
    const [{ root, layers }] = context.options;
    const nameOf = (file) => relative(root, file).replaceAll(sep, "/");
    const depthOf = (folder) => layers.findIndex((row) => row.includes(folder));
    const [layer, feature] = nameOf(context.filename).split("/");

    function fault(specifier) {
      if (typeof specifier !== "string") return "Name the module literally, so it can be checked.";
      const target = resolve(dirname(context.filename), specifier);
      const [toLayer, toFeature] = nameOf(target).split("/");
      if (depthOf(layer) < 0) return `Add ${layer} to LAYERS in eslint.config.js.`;
      if (toLayer !== layer && depthOf(toLayer) <= depthOf(layer))
        return `${layer} must not depend on ${toLayer}.`;
      if (toLayer === "features" && (layer !== toLayer || feature !== toFeature))
        return `Only the ${toFeature} feature may import its files.`;
      const circle = chain(target, context.filename);
      return circle && `An import circle: ${circle.map(nameOf).join(" → ")}.`;
    }

    return {
      [IMPORTING]({ source }) {
        const message = source && fault(source.value);
        if (message) context.report({ node: source, message });
      },
    };
  },
};
