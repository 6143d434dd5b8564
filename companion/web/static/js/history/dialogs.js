// Getting matches in and out, and deleting them.

import { api } from "../lib/api.js";
import { button, fileButton, link, notice } from "../lib/controls.js";
import { confirmed, dialog, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { addressOf } from "./filters.js";
import { matchPath } from "./listing.js";

/** @param {string} title @param {string} about @param {string} href */
function download(title, about, href) {
  const label = h("span", { class: "stack tight" }, title, h("span", { class: "muted small" }, about));
  return link(label, href, { icon: "download", class: "option", download: true });
}

/** Where the comma is the decimal sign, Excel expects semicolons between cells. */
export function wantsSemicolons() {
  return (0.5).toLocaleString().includes(",");
}

/** One match in each format, or all. @param {string} [id] */
export function downloads(id) {
  const query = { semicolons: String(wantsSemicolons()), ...(id && { id }) };
  return ["jsonl", "csv", "bgstats"].map((format) =>
    download(
      t(`history.format.${format}`),
      t(`history.format.${format}.about`),
      `/api/export?${new URLSearchParams({ format, ...query })}`,
    ),
  );
}

/** Gives what to say of an import or a restore, if there was one. @param {boolean} host */
export function transferFiles(host) {
  return dialog(t("history.files"), (close) => {
    const progress = h("div", { role: "status" });

    /** A backup is known by its first bytes, whichever button it came by. @param {File} file */
    async function take(file) {
      const isBackup = (await file.slice(0, 2).text()) === "PK";
      const title = t("history.restore_backup");
      if (isBackup && !(await confirmed(title, t("history.restore_backup.sure"), title))) return;
      progress.replaceChildren(notice("plain", t("history.working", { file: file.name })));
      try {
        close(isBackup ? await restoreBackup(file) : t("history.imported", await api.post("/api/import", file)));
      } finally {
        progress.replaceChildren();
      }
    }

    return [
      downloads(),
      host && [
        download(t("history.backup"), t("history.backup.about"), "/api/backup"),
        fileButton(t("history.import"), ".jsonl,.json,.txt", take),
        fileButton(t("history.restore_backup"), ".zip", take),
        progress,
      ],
    ];
  });
}

/** @param {File} file */
async function restoreBackup(file) {
  const { matches, before, no_settings: fault } = await api.post("/api/backup", file);
  const done = t("history.restore_backup.done", { matches, file: before });
  return fault ? `${done} ${t("history.restore_backup.no_settings", fault)}` : done;
}

/** @param {string} id */
export async function bringBack(id) {
  await api.post(`${matchPath(id)}/restore`);
  toast(t("history.restored"));
}

/** It needs no question, since there is a way back. @param {string} id */
export async function discard(id) {
  await api.delete(matchPath(id));
  location.hash = addressOf("history");
  const undo = () => bringBack(id).then(() => (location.hash = `#/replay/${encodeURIComponent(id)}`));
  toast(t("history.deleted"), "plain", button(t("page.undo"), undo));
}
