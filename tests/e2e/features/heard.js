// Keeps the words of every toast and reaction, which a slow test might otherwise look for too late.

window.heard = [];
new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes]))
    if (node.matches?.(".toast, .bubble")) heard.push(node.textContent);
}).observe(document, { childList: true, subtree: true });
