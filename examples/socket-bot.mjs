// Plays one game over its socket, with no library. Run it with Node 22: node socket-bot.mjs [URL]
const server = process.argv[2] ?? "http://localhost:8000";

async function post(path, body, headers = {}) {
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`${server}/api/v1${path}`, request);
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.code}: ${answer.detail}`);
  return answer;
}

/** A move of a whole run from where it does not belong onto a card, if there is one. */
function tidyingMove({ columns, targets }) {
  const rank = (card) => "A23456789TJQK".indexOf(card?.[0]);
  for (const [from, { up }] of columns.entries()) {
    const count = targets[from].length;
    const to = targets[from].at(-1)?.find((column) => columns[column].up.length > 0);
    const isInPlace = rank(up.at(-count - 1)) === rank(up.at(-count)) + 1;
    if (to !== undefined && !isInPlace) return { type: "move", from, to, count };
  }
}

let isDealing = false;

/** Tidies for as long as it can, and then deals. Nothing means giving up. */
function choose(state) {
  const move = !isDealing && tidyingMove(state);
  if (move || state.deals_left === 0) return move;
  isDealing = !state.can_deal;
  if (state.can_deal) return { type: "deal" };
  // An empty column stops the deal, so a card that can be spared goes there first.
  const from = state.columns.findIndex(({ down, up }) => down + up.length > 1);
  const to = state.columns.findIndex(({ up }) => up.length === 0);
  return { type: "move", from, to, count: 1 };
}

const { token } = await post("/sessions", { name: "Socket bot", bot: true });
const game = await post("/games", { suits: 1 }, { Authorization: `Bearer ${token}` });
console.log(`Watch at ${server}/g/${game.id}`);

const socket = new WebSocket(`${server.replace("http", "ws")}/api/v1/games/${game.id}/ws`);
const send = (message) => socket.send(JSON.stringify(message));
let state = game.state;

function play() {
  const command = state.status === "playing" && choose(state);
  if (command) return send(command);
  console.log(`${state.status} after ${state.moves} moves`);
  socket.close();
}

socket.onopen = () => {
  send({ type: "auth", token });
  play();
};
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "error") throw new Error(`${message.code}: ${message.detail}`);
  if (message.type === "snapshot") state = message.state;
  if (message.type !== "diff") return;
  // Each step of a patch replaces one value, at a path such as /moves or /columns/3.
  for (const { path, value } of message.patch) {
    const keys = path.split("/").slice(1);
    const last = keys.pop();
    keys.reduce((inner, key) => inner[key], state)[last] = value;
  }
  // The diff that carries our command acknowledges it, so it is our turn again.
  if (message.command) play();
};
