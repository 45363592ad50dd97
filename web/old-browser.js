// Tells a browser that is older than those in eslint.browsers.js so. It is ES5, for any to run.

(function () {
  var DISMISSED = "spider.oldBrowser";
  var WORDS = {
    en: [
      "This browser is too old for the game",
      "Update it, or use Chrome or Edge 111, Safari 16.4, Firefox 121, or anything newer.",
      "Try anyway",
    ],
    ru: [
      "Этот браузер слишком старый для игры",
      "Обновите его. Подойдут Chrome и Edge от версии 111, Safari от 16.4 и Firefox от 121.",
      "Всё равно попробовать",
    ],
  };

  // The last things that Chrome, Firefox and Safari each gained by those versions.
  if (
    window.CSS &&
    CSS.supports("color", "color-mix(in srgb, red, red)") &&
    CSS.supports("selector(:has(a))") &&
    matchMedia("(width >= 0px)").matches
  )
    return;
  try {
    if (localStorage.getItem(DISMISSED)) return;
  } catch (_) {
    // Without storage it is told at each visit.
  }

  var language = /^ru/i.test(navigator.language) ? "ru" : "en";
  var notice = document.body.appendChild(document.createElement("div"));
  notice.lang = language;
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position:fixed;top:0;right:0;bottom:0;left:0;z-index:9999;padding:20vh 24px 0;" +
    "background:#0d3f2e;color:#fff;font:18px/1.5 sans-serif;text-align:center";
  ["h1", "p", "button"].forEach(function (tag, index) {
    var part = notice.appendChild(document.createElement(tag));
    part.textContent = WORDS[language][index];
    part.style.margin = "0 0 16px";
  });
  notice.lastChild.style.cssText = "padding:10px 20px;border:1px solid;border-radius:8px";
  notice.lastChild.onclick = function () {
    document.body.removeChild(notice);
    try {
      localStorage.setItem(DISMISSED, "true");
    } catch (_) {
      // As above.
    }
  };
})();
