// What the editor asks of Hexmarch.

/** Its message is meant for people. */
export class Refusal extends Error {
  /** @param {string} message @param {string} [edition] The stored map's, when that has changed meanwhile. */
  constructor(message, edition) {
    super(message);
    this.edition = edition;
  }
}

/** @param {string} url @param {FormData | object} sent @returns {Promise<Response>} */
export async function post(url, sent) {
  const body = sent instanceof FormData ? sent : new Blob([JSON.stringify(sent)], { type: "application/json" });
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw new Refusal("Hexmarch cannot be reached. Your work is still here, so try again when it is running.");
  });
  if (response.ok) return response;
  if (response.headers.get("Content-Type") === "application/json") {
    const { refusal, edition } = await response.json();
    throw new Refusal(refusal, edition);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  throw new Refusal(page.querySelector("main .lead")?.textContent ?? "Hexmarch could not answer. Try again.");
}

/**
 * Work that is wanted afresh after every change: it waits for a pause, and only one run is ever under way.
 * @param {number} pause In milliseconds.
 * @param {(isLatest: () => boolean) => Promise<void>} work
 */
export function afterAPause(pause, work) {
  let [timer, asked] = [0, 0];
  let running = Promise.resolve();
  return () => {
    const mine = ++asked;
    const isLatest = () => mine === asked;
    clearTimeout(timer);
    timer = setTimeout(() => (running = running.then(() => isLatest() && work(isLatest)).catch(reportError)), pause);
  };
}
