// Unsaved work, kept in this browser. A picture is too large for `localStorage`, so it all goes in IndexedDB.

/**
 * @typedef {object} Draft
 * @property {object} sketch As JSON, with any picture that is being traced.
 * @property {string} edition The stored map that it was drawn over.
 * @property {boolean} unsaved
 */

const STORE = "drafts";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Drafts {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {string | undefined} */
  #picture;

  /** @param {string} key Names the map. */
  constructor(key) {
    this.key = key;
  }

  /** @returns {Promise<Draft | null>} */
  async open() {
    try {
      const opening = indexedDB.open("hexmarch-editor");
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      this.#database = await answer(opening);
      const store = this.#database.transaction(STORE).objectStore(STORE);
      const [draft, picture] = await Promise.all([answer(store.get(this.key)), answer(store.get([this.key]))]);
      if (draft?.sketch.background) draft.sketch.background.picture = picture;
      return draft ?? null;
    } catch {
      // Some private windows have no storage. `keep` then fails, and the editor warns before the page is left.
      return null;
    }
  }

  /** The picture has a record of its own, so that it is not written again with every stroke. @param {Draft} draft */
  async keep(draft) {
    const { picture, ...placement } = draft.sketch.background ?? {};
    const writing = this.#database.transaction(STORE, "readwrite");
    const store = writing.objectStore(STORE);
    if (draft.unsaved || placement.tracing) {
      store.put({ ...draft, sketch: { ...draft.sketch, background: picture ? placement : null } }, this.key);
      if (picture !== this.#picture) store.put(picture, [this.key]);
      this.#picture = picture;
    } else {
      [this.key, [this.key]].forEach((key) => store.delete(key));
      this.#picture = undefined;
    }
    writing.commit?.();
    await new Promise((resolve, reject) => {
      writing.oncomplete = resolve;
      writing.onabort = () => {
        this.#picture = undefined;
        reject(writing.error);
      };
    });
  }
}
