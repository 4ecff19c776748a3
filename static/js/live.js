// Keeps the page up to date by polling. Event streams would each hold one of the server's few threads.

import { morphPage } from "./morph.js";

/** A pause is stretched or cut by up to this share, so that pages which were kept waiting together drift apart. */
const JITTER = 0.2;
const PATIENCE = 15000;
export const LIVE = { "Hexmarch-Live": "1" };

/** In seconds. The server lengthens it when many pages are open. */
let pause = 1.2;
let etag = "";
/** Counts what the user has asked for, so that an answer which has been overtaken is dropped. */
let asked = 0;
let pending = 0;

/**
 * Fetch something unless it is unchanged.
 * @param {string} url @param {string} known Its last ETag.
 */
export function fetchNewer(url, known) {
  const headers = known ? { ...LIVE, "If-None-Match": known } : LIVE;
  return fetch(url, { headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
}

/** @param {string} text Empty once the server answers again. */
export function sayOffline(text) {
  const line = document.getElementById("offline");
  if (line.textContent !== text) line.textContent = text;
}

/** @param {string} url */
const pathOf = (url) => new URL(url, location.href).pathname.replace(/\/$/, "");

/** @param {string} url */
export const isThisPage = (url) => pathOf(url) === pathOf(location.href);

/**
 * Run one of the user's requests, with polls held off meanwhile.
 * @template T @param {(isLatest: () => boolean) => Promise<T>} work
 */
export async function exclusively(work) {
  const mine = ++asked;
  pending++;
  try {
    return await work(() => mine === asked);
  } finally {
    pending--;
  }
}

/**
 * Put up the page that a request has led to.
 * @param {Response} response @param {string} html @param {boolean} polled
 */
export function adopt(response, html, polled) {
  etag = response.headers.get("ETag") ?? "";
  morphPage(html, polled);
}

/** Put a page's address in the bar, without the part that shows a message once. @param {string} url */
export function settleAddress(url) {
  const address = new URL(url, location.href);
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

/** Show this page with another query, without reloading. @param {string} url */
export function show(url) {
  return exclusively(async (isLatest) => {
    try {
      const response = await fetchNewer(url, "");
      const html = await response.text();
      if (!isLatest()) return;
      if (!response.ok || !isThisPage(response.url)) return location.assign(url);
      settleAddress(response.url);
      adopt(response, html, false);
    } catch {
      sayOffline("Hexmarch cannot be reached. Trying again…");
    }
  });
}

async function poll() {
  const before = asked;
  const response = await fetchNewer(location.pathname + location.search, etag);
  const html = await response.text();
  if (response.status >= 500) throw new Error(response.statusText);
  sayOffline("");
  pause = Number(response.headers.get("Hexmarch-Pause")) || pause;
  if (before !== asked || pending) return;
  if (response.status !== 304) {
    if (!response.ok || !isThisPage(response.url)) return location.replace(response.url);
    adopt(response, html, true);
  }
  document.dispatchEvent(new Event("hexmarch:polled"));
}

export function keepLive() {
  settleAddress(location.href);
  let timer = 0;
  const rest = () => {
    clearTimeout(timer);
    timer = setTimeout(beat, 1000 * pause * (1 + JITTER * (2 * Math.random() - 1)));
  };
  const beat = async () => {
    // A refusal that has outlived its form holds all that is left of what was typed.
    const held = document.querySelector(".notice.refused");
    if (!document.hidden && !pending && !held) {
      await poll().catch(() => sayOffline("Hexmarch cannot be reached, so this page may be out of date. Trying again…"));
    }
    rest();
  };
  rest();
  document.addEventListener("visibilitychange", beat);
}
