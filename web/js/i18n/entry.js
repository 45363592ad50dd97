// The words of a private server's entry page.

import { wordList } from "./language.js";

export const entryWords = wordList(import.meta.url, {
  note: "This server is private. Whoever invited you knows the code.",
  code: "Access code",
  enter: "Come in",
  empty: "Type the code first.",
  wrong: "That is not the code. Check it and try again.",
  tooMany: "Too many wrong codes. Wait a minute and try again.",
  noCookies: "The code is right, but this browser refuses cookies. Allow them for this site.",
});
