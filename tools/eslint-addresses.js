// The ESLint rule that keeps the web client working under a path. A `path` starts at the site's
// root and a `url` has the base before it; only the second may be handed to the browser.

/** Which argument of each function is an address. */
const TAKERS = {
  fetch: 0,
  "window.open": 0,
  "location.assign": 0,
  "location.replace": 0,
  "history.pushState": 2,
  "history.replaceState": 2,
  "navigator.sendBeacon": 0,
  "navigator.serviceWorker.register": 0,
  EventSource: 0,
  Request: 0,
  URL: 0,
  WebSocket: 0,
  Worker: 0,
};
const ATTRIBUTE = /^(href|src|srcset|poster|location)$/;
const NAMES_A_URL = /(url|href|publicLink)(Of)?$/i;
// A path to the API or to a file is never a page's, wherever it is on its way to.
const NEVER_A_PAGE = /^\/(api|assets|icons|docs)\b|url\(\s*["']?\//;

const nameOf = (node) => node.name ?? node.value ?? node.property?.name ?? "";

export default {
  meta: { messages: { path: "The site may be mounted under a path: use api/site.js." } },
  create(context) {
    const { sourceCode } = context;

    function constantValue(identifier) {
      for (let scope = sourceCode.getScope(identifier); scope; scope = scope.upper) {
        const declared = scope.set.get(identifier.name)?.defs[0]?.node;
        if (declared) return declared.id?.type === "Identifier" ? declared.init : null;
      }
      return null;
    }

    /** Whether it is known to begin as a URL, or relative to the page. */
    function isUrl(node) {
      switch (node.type) {
        case "Literal":
          return !`${node.value}`.startsWith("/");
        case "TemplateLiteral":
          return node.quasis[0].value.raw
            ? !node.quasis[0].value.raw.startsWith("/")
            : node.expressions.slice(0, 1).every(isUrl);
        case "BinaryExpression":
          return isUrl(node.left);
        case "LogicalExpression":
          return isUrl(node.right) && (node.operator === "&&" || isUrl(node.left));
        case "ConditionalExpression":
          return isUrl(node.consequent) && isUrl(node.alternate);
        case "AwaitExpression":
          return isUrl(node.argument);
        case "CallExpression":
        case "NewExpression":
          return nameOf(node.callee) === "replace"
            ? isUrl(node.callee.object)
            : NAMES_A_URL.test(nameOf(node.callee));
        default: {
          const value = node.type === "Identifier" && constantValue(node);
          return value ? isUrl(value) : NAMES_A_URL.test(nameOf(node));
        }
      }
    }

    const refuse = (node) => context.report({ node, messageId: "path" });
    const check = (node) => node && !isUrl(node) && refuse(node);
    function checkText(node, text) {
      const taker = node.parent.callee && nameOf(node.parent.callee);
      if (NEVER_A_PAGE.test(text) && !/^(site|absolute)Url$/.test(taker)) refuse(node);
    }

    return {
      "CallExpression, NewExpression"({ callee, arguments: given }) {
        const name = sourceCode.getText(callee);
        if (Object.hasOwn(TAKERS, name)) check(given[TAKERS[name]]);
        if (nameOf(callee) === "setAttribute" && ATTRIBUTE.test(given[0].value)) check(given[1]);
      },
      "ObjectExpression > Property": ({ key, value }) =>
        ATTRIBUTE.test(nameOf(key)) && check(value),
      AssignmentExpression: ({ left, right }) => ATTRIBUTE.test(nameOf(left)) && check(right),
      Literal: (node) => typeof node.value === "string" && checkText(node, node.value),
      TemplateLiteral: (node) => checkText(node, node.quasis[0].value.raw),
    };
  },
};
