// Runs after probe.js. It cuts a browser off from the API, in every tab and through reloads, while
// the page's own files still load.
{
  const fault = () => document.cookie.match(/network=(\w+)/)?.[1];
  const { fetch } = window;
  window.fetch = async (url, options) => {
    if (!`${url}`.includes("/api/")) return fetch(url, options);
    while (fault() === "silent") await new Promise((resolve) => setTimeout(resolve, 50));
    if (fault() === "down") throw new TypeError("The network is down");
    const answer = await fetch(url, options);
    if (fault() === "deaf" && /\/(batch|games)$/.test(url) && options.method === "POST") throw new TypeError("The answer is lost");
    return answer;
  };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(fault() ? `${url.split("/api/")[0]}/api/v1/nowhere` : url);
    }
  };
}
