// The public HTTP API, typed by its OpenAPI document.

import { siteUrl } from "./site.js";

/** A refusal by the server, `offline` if it could not be reached, or `no_cookies` if play cannot work. */
export class ApiError extends Error {
  /**
   * @param {import("./protocol.js").ErrorCode | "offline" | "no_cookies"} code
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
  [
    "offline",
    "unavailable",
    "rate_limited",
    "internal",
    "stale_version",
    "access_required",
  ].includes(error.code);

// eslint-disable-next-line spider/addresses -- its users put the base before it
export const API = "/api/v1";
const TIMEOUT_MS = 60_000;

/**
 * @typedef {import("./protocol.js").paths} Paths
 * @typedef {object} Options
 * @property {string} [key] an idempotency key
 * @property {string} [token] a bearer token, in place of the session's cookie
 * @property {number} [timeout] in milliseconds
 * @property {boolean} [unheld] goes out at once, whatever `holdRequests` was given
 * @typedef {Options & {path?: Record<string, unknown>, query?: Record<string, unknown>, body?: unknown}} Parts
 */

/**
 * The routes that take a method, by their path templates under /api/v1.
 * @template {string} Method
 * @typedef {{[P in keyof Paths as Paths[P] extends Record<Method, object>
 *   ? P extends `/api/v1${infer Route}` ? Route : never : never]:
 *   Paths[P] extends Record<Method, infer Operation> ? Operation : never}} Routes
 */

/**
 * What a call gives: the template's `path` values, a `query` and a `body`. A Blob is sent as it is.
 * @template Operation
 * @typedef {Options & (Operation extends {parameters: infer All} ? Omit<All, "header" | "cookie"> : never)
 *   & (Operation extends {requestBody: {content: {"application/json": infer Body}}} ? {body: Body | Blob}
 *   : Operation extends {requestBody?: {content: {"application/json": infer Body}}} ? {body?: Body}
 *   : {body?: never})} Request
 */

/**
 * @template Operation
 * @typedef {Operation extends {responses: infer All}
 *   ? {[Status in keyof All & (200 | 201 | 204)]:
 *   All[Status] extends {content: {"application/json": infer Body}} ? Body : null
 *   }[keyof All & (200 | 201 | 204)] : never} Answer
 */

/**
 * @template {string} Method
 * @typedef {<Route extends keyof Routes<Method>>(route: Route,
 *   ...request: {} extends Request<Routes<Method>[Route]>
 *   ? [Request<Routes<Method>[Route]>?] : [Request<Routes<Method>[Route]>]
 * ) => Promise<Answer<Routes<Method>[Route]>>} Caller
 */

/** A query's null and undefined values are left out. @param {string} route @param {Parts} parts */
export function apiUrl(route, { path = {}, query = {} }) {
  const filled = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(`${path[name]}`));
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return siteUrl(API + filled + (search && `?${search}`));
}

/** @param {string} method @param {string} url @param {Parts} parts */
async function send(method, url, { body, key, token, timeout = TIMEOUT_MS } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(url, {
    method,
    headers: {
      ...(isJson && { "Content-Type": "application/json" }),
      ...(key && { "Idempotency-Key": key }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: isJson ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(timeout),
  }).catch(() => null);
  if (!response) throw new ApiError("offline");
  if (response.ok) return response;
  // A proxy that stands in for a stopped server answers in HTML.
  const answer = await response.json().catch(() => null);
  if (answer?.code === "access_required") dispatchEvent(new Event("lockedout"));
  throw new ApiError(
    answer?.code ?? (response.status === 413 ? "too_large" : "unavailable"),
    answer,
  );
}

/** @type {(route: string, parts: Parts) => Promise<Parts>} */
let hold = async (_, parts) => parts;

/** Lets each request wait for something, and be changed by it. @param {typeof hold} until */
export function holdRequests(until) {
  hold = until;
}

/**
 * An answer, or undefined if it takes longer. The request itself goes on.
 * @template Value
 * @param {number} milliseconds
 * @param {Promise<Value>} answer
 * @returns {Promise<Value | undefined>}
 */
export const within = (milliseconds, answer) =>
  Promise.race([
    answer,
    new Promise((resolve) => setTimeout(() => resolve(undefined), milliseconds)),
  ]);

/**
 * As `within`, for what the device can do without: a failure that may pass gives undefined too.
 * @template Value
 * @param {Promise<Value>} answer
 */
export const ifReachable = (answer, milliseconds = 4000) =>
  within(milliseconds, answer).catch((error) =>
    mayPass(error) ? undefined : Promise.reject(error),
  );

/** @param {string} method @returns {(route: any, parts?: any) => Promise<any>} */
const requester =
  (method) =>
  async (route, given = {}) => {
    const parts = given.unheld ? given : await hold(route, given);
    const response = await send(method, apiUrl(route, parts), parts);
    if (response.status === 204) return null;
    const answer = await response.json().catch(() => null);
    if (!answer) throw new ApiError("unavailable");
    return answer;
  };

/** A whole attachment, under the name that the server gives it. @param {string} url from `apiUrl` */
export async function getFile(url) {
  const response = await send("GET", url);
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const blob = await response.blob().catch(() => null);
  if (!blob || !name) throw new ApiError(blob ? "unavailable" : "offline");
  return new File([blob], name, { type: blob.type });
}

/**
 * Each gives the answer's JSON or throws an ApiError:
 * `api.post("/games/{game_id}/fork", { path: { game_id }, body: { version } })`.
 * @type {{get: Caller<"get">, post: Caller<"post">, put: Caller<"put">, patch: Caller<"patch">, delete: Caller<"delete">}}
 */
export const api = {
  get: requester("GET"),
  post: requester("POST"),
  put: requester("PUT"),
  patch: requester("PATCH"),
  delete: requester("DELETE"),
};
