// The map as the board will show it, drawn by the server. A stroke is made on the sketch, and this then catches up.

import { byId } from "./controls.js";
import { parsed } from "./easel.js";
import { afterAPause, post } from "./server.js";

const PAUSE = 350;

/** @param {import("./editor.js").Editor} editor */
export function addArtwork(editor) {
  const [button, { artwork, viewport }] = [byId("artwork"), editor.easel];
  const isWanted = () => button.ariaPressed === "true";
  /** @type {import("./sketch.js").Sketch | null} */
  let drawn = null;

  const showIfTrue = () => {
    const isTrue = drawn !== null && drawn.equals(editor.sketch, "kept");
    artwork.hidden = !isWanted() || !isTrue || editor.drawing;
    button.ariaBusy = String(isWanted() && !isTrue);
    return isTrue;
  };

  const fetchArtwork = afterAPause(PAUSE, async (isLatest) => {
    const sketch = editor.sketch.copy();
    try {
      const layers = await (await post(`${editor.given.tools}/artwork`, { sketch: sketch.json() })).json();
      if (!isLatest()) return;
      artwork.replaceChildren(...layers.map(parsed));
      drawn = sketch;
    } catch (refusal) {
      button.ariaPressed = "false";
      editor.say(refusal.message, "refused");
    }
    showIfTrue();
  });

  const update = () => {
    if (!isWanted()) artwork.hidden = true;
    else if (!showIfTrue()) fetchArtwork();
  };

  button.addEventListener("click", () => {
    Object.assign(button, { ariaPressed: String(!isWanted()), ariaBusy: "false" });
    update();
  });
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) viewport.addEventListener(type, update);
  editor.follow(update);
}
