// The public HTTP API.

/** A refusal by the server, or `offline` if it could not be reached. */
export class ApiError extends Error {
  /**
   * @param {import("./protocol.js").ErrorCode | "offline"} code
   * @param {Partial<import("./protocol.js").FileProblem>} [problem] the server's whole answer
   */
  constructor(code, problem) {
    super(problem?.detail ?? code);
    this.code = code;
    this.problem = problem;
  }
}

/** @param {unknown} error @param {ApiError["code"]} code */
export const failedWith = (error, code) => error instanceof ApiError && error.code === code;

/** Whether asking again could get another answer. @param {unknown} error */
export const mayPass = (error) =>
  error instanceof ApiError &&
  ["offline", "unavailable", "rate_limited", "internal", "stale_version"].includes(error.code);

export const API = "/api/v1";
const TIMEOUT_MS = 60_000;

/** @param {string} method @param {string} path @param {object} [body] */
async function send(method, path, body) {
  const content =
    body instanceof Blob
      ? { body }
      : body && {
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify(body),
        };
  const response = await fetch(API + path, {
    method,
    ...content,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (!response) throw new ApiError("offline");
  if (response.ok) return response;
  // A proxy that stands in for a stopped server answers in HTML.
  const answer = await response.json().catch(() => null);
  throw new ApiError(
    answer?.code ?? (response.status === 413 ? "too_large" : "unavailable"),
    answer,
  );
}

/** @param {string} method @returns {(path: string, body?: object) => Promise<any>} */
const requester = (method) => async (path, body) => {
  const response = await send(method, path, body);
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => null);
  if (!answer) throw new ApiError("unavailable");
  return answer;
};

/** A whole attachment, under the name that the server gives it. @param {string} path */
export async function getFile(path) {
  const response = await send("GET", path);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const blob = await response.blob().catch(() => null);
  if (!blob || !name) throw new ApiError(blob ? "unavailable" : "offline");
  return new File([blob], name, { type: blob.type });
}

/** Each takes a path under /api/v1, and gives the answer's JSON or throws an ApiError. */
export const api = {
  get: requester("GET"),
  post: requester("POST"),
  patch: requester("PATCH"),
  delete: requester("DELETE"),
};
