// Searches for a dead end away from the page, so that the cards never wait for it.

import { searchForDeadEnd } from "../rules/dead-end.js";

addEventListener("message", ({ data }) => postMessage(searchForDeadEnd(data).isDead));
