// Runs axe-core on a page. Only serious rules are run, and each look of text has its contrast measured once.

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

const isSerious = ({ enabled, impact, tags }) =>
  enabled && ["serious", "critical"].includes(impact) && !tags.includes("experimental") && !tags.includes("deprecated");

const told = ({ violations }) => violations.map(({ id, nodes }) => `${id} at ${nodes[0].html.slice(0, 160)}`);

/** All that an element's contrast depends on. */
function lookOf(element) {
  const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
  const layers = [];
  for (let each = element; each; each = each.parentElement) {
    const { backgroundColor, backgroundImage, opacity, position } = getComputedStyle(each);
    const layer = `${backgroundColor} ${backgroundImage} ${opacity} ${position === "absolute"}`;
    if (layer !== "rgba(0, 0, 0, 0) none 1 false") layers.push(layer);
  }
  const amid = element.matches("a") && [getComputedStyle(element.parentElement).color, hasText(element.parentElement)];
  return String([element.tagName, color, fontSize, fontWeight, textDecorationLine, amid, layers]);
}

const hasText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

const isRead = (element) =>
  (hasText(element) || element.matches("select, textarea, input:not([type=radio], [type=checkbox])")) &&
  element.checkVisibility() &&
  !element.closest("svg, .unseen");

const assetsOf = (page) => [...page.querySelectorAll("head > :is(link, script)")].map((tag) => tag.outerHTML).join();

/** Whether scripts add nothing to it: it has no board, and none of its own. */
const isPlain = (page) => !page.getElementById("viewport") && page.querySelectorAll("script").length === 1;

window.audit = {
  /** Puts one plain page in another's place, which spares starting axe again. False if it has to be loaded. */
  async turnTo(url) {
    const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
    if (!isPlain(page) || !isPlain(document) || assetsOf(page) !== assetsOf(document)) return false;
    for (const unused of page.querySelectorAll("noscript")) unused.remove();
    document.title = page.title;
    document.body.replaceWith(page.body);
    return true;
  },

  async boardIsUp() {
    const board = document.getElementById("viewport");
    for (let waited = 0; board?.checkVisibility() && !("ready" in board.dataset); waited += 50) {
      if (waited > 20_000) throw new Error("The board did not come up.");
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  },

  /** A long table's later rows repeat its first ones. */
  unfold() {
    for (const fold of document.querySelectorAll("details:not([data-menu])")) fold.open = true;
    for (const row of document.querySelectorAll("tbody > tr:nth-child(n + 5)")) row.remove();
  },

  async structure() {
    const runOnly = axe._audit.rules.filter(isSerious).map(({ id }) => id).filter((id) => !COLOUR_RULES.includes(id));
    return told(await axe.run({ runOnly, preload: false, reporter: "no-passes" }));
  },

  /** A look counts as measured only once axe has passed it: it cannot judge text that something else covers. */
  async colours(measured) {
    const looks = Map.groupBy([...document.body.querySelectorAll("*")].filter(isRead), lookOf);
    const fresh = [...looks].flatMap(([look, elements]) => (measured.includes(look) ? [] : elements.slice(0, 3)));
    if (!fresh.length) return [[], []];
    const report = await axe.run(fresh, { runOnly: COLOUR_RULES, preload: false, elementRef: true, selectors: false });
    const passed = report.passes.find(({ id }) => id === "color-contrast")?.nodes ?? [];
    return [told(report), passed.map(({ element }) => lookOf(element))];
  },
};
