// The small parts that the editor's panels are made of.

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** @param {string} tag @param {object} properties @param {...(Node | string)} children */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The value of the radio button that is ticked. @param {string} name */
export const chosen = (name) => document.querySelector(`[name="${name}"]:checked`).value;

/** Keeps a form from the page's own sender, which would post it. @param {HTMLFormElement} form @param {(button: HTMLButtonElement) => void} work */
export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    work(event.submitter);
  });
}

/** @param {HTMLElement} place @param {string} text Empty to clear it. */
export function showRefusal(place, text) {
  Object.assign(place, { textContent: text, hidden: !text });
  if (text) place.scrollIntoView({ block: "nearest" });
}
