// A text page reads without this script, which only gives it the player's theme and large print.

import { applyLooks } from "./player/looks.js";

applyLooks();
