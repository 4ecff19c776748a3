// Copies a block of the page's text, which may be folded away.

/** @param {HTMLButtonElement} button Names the block in `data-copy-text`, and holds its own words in a span. */
export async function copyText(button) {
  const block = document.getElementById(button.dataset.copyText);
  const words = button.firstElementChild;
  const usual = (button.usualWords ??= words.textContent);
  const copied = await navigator.clipboard?.writeText(block.textContent).then(() => true, () => false);
  words.textContent = copied || copyBySelecting(block) ? "Copied" : "Selected: copy it";
  setTimeout(() => (words.textContent = usual), 2500);
}

/** There is no clipboard object over plain HTTP. If this fails too, the text is left selected. @param {Element} block */
function copyBySelecting(block) {
  const fold = block.closest("details");
  const wasOpen = fold.open;
  fold.open = true;
  getSelection().selectAllChildren(block);
  if (!document.execCommand("copy")) return block.scrollIntoView();
  getSelection().removeAllRanges();
  fold.open = wasOpen;
  return true;
}
