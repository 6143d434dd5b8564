// This browser's camera, sent to the table one JPEG at a time. A frame is taken only once the one before has been
// answered, so a slow link gets fewer frames and never old ones.

import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { t } from "../lib/words.js";

/** The table takes no more frames than these. Without `resizeMode`, a browser may crop the picture to this shape. */
const WISHES = { width: 1280, height: 720, frameRate: 15, facingMode: "environment", resizeMode: "none" };
const FRAME_OVERDUE_MS = 100;
const LONGEST_SIDE = 1280;
const QUALITY = { least: 0.5, most: 0.85, step: 0.05 };
/** What fifteen frames a second may weigh within the table's limit, and how long each may take on the way. */
const BUDGET = { bytes: 58_000, ms: 200 };
const PATIENCE_MS = 8000;
const RETRY_MS = 500;
const REOPEN_MS = 2000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Sends `change` whenever `trouble` does. */
export class Camera extends EventTarget {
  video = h("video", { playsinline: true, "aria-hidden": true });
  /** Why no picture reaches the table. @type {string | null} */
  trouble = null;
  /** It then waits for `retry`, since asking again unbidden would bring up one prompt after another. */
  isDenied = false;
  /** @type {MediaDeviceInfo[]} */
  lenses = [];

  #canvas = document.createElement("canvas");
  #quality = QUALITY.most;
  /** The page that was opened last is the one that the table hears. */
  #sender = Date.now();

  get track() {
    return /** @type {MediaStream | null} */ (this.video.srcObject)?.getVideoTracks()[0];
  }

  /**
   * Runs until `signal` aborts.
   * @param {AbortSignal} signal
   * @param {() => Promise<unknown>} [onopen] Is awaited once, before the first frame.
   */
  async run(signal, onopen) {
    this.video.muted = true;
    const retry = () => this.retry();
    document.addEventListener("visibilitychange", retry, { signal });
    signal.addEventListener("abort", retry);
    while (!signal.aborted) {
      if (!(await this.#isLive(signal))) continue;
      try {
        await onopen?.();
        onopen = undefined;
        await this.#send();
        this.#tell(null);
      } catch (error) {
        this.#tell(error instanceof Problem ? error.message : t("page.offline"));
        await pause(RETRY_MS);
      }
    }
    this.track?.stop();
  }

  retry() {
    this.dispatchEvent(new Event("retry"));
  }

  /** @param {string} id */
  chooseLens(id) {
    prefer("lens", id);
    this.track?.stop();
  }

  /** A phone that sleeps mutes or ends the track, and the last picture must not be sent as if it were new. */
  async #isLive(/** @type {AbortSignal} */ signal) {
    const works = () => this.track?.readyState === "live" && !this.track.muted;
    if (this.track && !works()) await pause(2 * RETRY_MS);
    if (signal.aborted || (this.track && !works() && document.hidden)) return false;
    try {
      if (!works()) await this.#open();
      if (this.video.paused) await this.video.play();
      if (this.video.videoWidth) return !signal.aborted;
      await pause(RETRY_MS);
    } catch (error) {
      const isDenied = error instanceof DOMException && error.name === "NotAllowedError";
      this.#tell(t(isDenied ? "eye.denied" : "eye.no_camera"), isDenied);
      // A call, or unlocking by face, holds the camera only for a while.
      if (!isDenied) await pause(REOPEN_MS);
      else if (!signal.aborted) await new Promise((resume) => this.addEventListener("retry", resume, { once: true }));
    }
    return false;
  }

  async #open() {
    this.track?.stop();
    this.video.srcObject = null;
    if (this.trouble !== t("eye.no_camera")) this.#tell(t("eye.asking"));
    const open = (/** @type {MediaTrackConstraints} */ video) => navigator.mediaDevices.getUserMedia({ video });
    const lens = preference("lens");
    const chosen = lens && (await open({ ...WISHES, deviceId: { exact: lens } }).catch(unlessDenied));
    this.video.srcObject = chosen || (await open(WISHES));
    this.lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    this.#tell(t("camera.link.connecting"));
  }

  async #send() {
    await this.#nextFrame();
    const [body, began] = [this.#snapshot(), performance.now()];
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`/api/eye/frames?sender=${this.#sender}`, { method: "POST", body, signal });
    const load = Math.max(body.length / BUDGET.bytes, (performance.now() - began) / BUDGET.ms);
    if (load > 1) this.#quality = Math.max(QUALITY.least, this.#quality - QUALITY.step);
    if (load < 0.75) this.#quality = Math.min(QUALITY.most, this.#quality + QUALITY.step);
    if (!response.ok) throw new Problem(response.status, await response.json());
  }

  /** The one on show may be nearly a frame old. A hidden page is told of no new ones, and its timers are slowed. */
  async #nextFrame() {
    if (document.hidden) return;
    await new Promise((resume) => {
      const request = this.video.requestVideoFrameCallback(resume);
      pause(FRAME_OVERDUE_MS).then(() => resume(this.video.cancelVideoFrameCallback(request)));
    });
  }

  /** The size is read anew each time, since it changes when a phone is turned. */
  #snapshot() {
    const { videoWidth, videoHeight } = this.video;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
    const [width, height] = [Math.round(videoWidth * scale), Math.round(videoHeight * scale)];
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d", { alpha: false, willReadFrequently: true })?.drawImage(this.video, 0, 0, width, height);
    // `toBlob` waits for the browser to be idle, which takes a second in a hidden tab.
    const text = atob(canvas.toDataURL("image/jpeg", this.#quality).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    return bytes;
  }

  /** @param {string | null} trouble */
  #tell(trouble, isDenied = false) {
    if (trouble === this.trouble) return;
    Object.assign(this, { trouble, isDenied });
    this.dispatchEvent(new Event("change"));
  }
}

/** A lens that is gone is no reason to do without the others. @param {DOMException} error */
function unlessDenied(error) {
  if (error.name === "NotAllowedError") throw error;
}
