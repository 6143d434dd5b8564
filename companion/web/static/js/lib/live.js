// The live table. The companion sends all of it at every change, so a browser that was away has nothing to catch up on.

import { hasWords, t } from "./words.js";

/** @import { Table } from "./types.js" */

/** The companion speaks at least every ten seconds. */
const SILENCE_MS = 15_000;
const NEWS_MS = 2000;
const RETRY_MS = { first: 250, longest: 2000 };

const news = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let retry = RETRY_MS.first;
let heard = "";

/** The table as last heard of. @type {Table | null} */
export let table = null;

/**
 * Calls `listener` with the table now and at every change.
 * @param {(table: Table) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function watch(listener, signal) {
  if (signal?.aborted) return;
  const tell = () => table && listener(table);
  news.addEventListener("table", tell, { signal });
  tell();
}

/** @param {(online: boolean) => unknown} listener */
export function watchConnection(listener) {
  news.addEventListener("online", () => listener(true));
  news.addEventListener("offline", () => listener(false));
}

/**
 * Waits until the table is as `wanted`.
 * @param {(table: Table) => unknown} wanted
 * @returns {Promise<Table>}
 */
export function when(wanted) {
  const waiting = new AbortController();
  return new Promise((resolve) =>
    watch((now) => {
      if (!wanted(now)) return;
      waiting.abort();
      resolve(now);
    }, waiting.signal),
  );
}

/** The table is known to have changed, so a socket that does not say so soon is dead. */
export function expectNews() {
  after(NEWS_MS, connect);
}

export function stayConnected() {
  // After sleep a socket looks open for a long while, though nothing will come through it.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}

function connect() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = lost;
  after(SILENCE_MS, lost);
}

/** @param {string} message */
function receive(message) {
  retry = RETRY_MS.first;
  after(SILENCE_MS, lost);
  news.dispatchEvent(new Event("online"));
  if (message === heard) return;
  heard = message;
  retell();
}

/** Tells of the table as last heard of, as when the language has changed. */
export function retell() {
  if (!heard) return;
  table = JSON.parse(heard);
  table = withDemoNames(table);
  news.dispatchEvent(new Event("table"));
}

/**
 * A demo's players and pieces are our own, so their names are translated.
 * @template Data
 * @param {Data} data
 * @returns {Data}
 */
export function withDemoNames(data) {
  const named = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    ["name", "player", "other"].includes(key) && hasWords(`demo.${value}`) ? t(`demo.${value}`) : value;
  return table?.demo ? JSON.parse(JSON.stringify(data), named) : data;
}

function lost() {
  hangUp();
  // One quick retry goes unremarked: switching phones on or off drops every socket.
  if (retry > RETRY_MS.first) news.dispatchEvent(new Event("offline"));
  after(retry, connect);
  retry = Math.min(2 * retry, RETRY_MS.longest);
}

function hangUp() {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

/** @param {number} delay @param {() => void} next */
function after(delay, next) {
  clearTimeout(timer);
  timer = setTimeout(next, delay);
}
