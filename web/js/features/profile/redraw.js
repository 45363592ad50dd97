// Draws the profile anew after a change to all of it, such as another player or none.

import { navigate } from "../../ui/dom.js";

/** @param {string} news what has happened */
export const redraw = (news) => navigate("/me", { replace: true, state: { news } });
