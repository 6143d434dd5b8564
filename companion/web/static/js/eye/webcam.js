// On the computer itself, the table's own page is the camera, whichever screen it shows.

import { watch } from "../lib/live.js";
import { Camera } from "./camera.js";

export const webcam = new Camera();

/** @type {AbortController | null} */
let running = null;
let finished = Promise.resolve();

/** It leaves the camera alone while another page, such as /eye, is sending. */
export function sendWebcamWhenWanted() {
  watch(({ settings, demo, links }) => {
    if (settings.camera !== "browser" || demo) {
      running?.abort();
      running = null;
    } else if (!running && links.camera?.code === "camera.link.no_browser") {
      const { signal } = (running = new AbortController());
      finished = finished.then(() => webcam.run(signal));
    }
  });
}
