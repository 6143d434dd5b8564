// A user name and password in fields of their own, where any character works.

import { field } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** For what is typed letter by letter and is no word. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

export function loginFields() {
  return [
    field(t("login.user"), h("input", { name: "user", ...VERBATIM })),
    field(t("login.password"), h("input", { name: "password", type: "password", autocomplete: "new-password" })),
  ];
}

/**
 * The address with the login in it. What is left empty stays as the address has it.
 * @param {Record<string, string>} values Of a form with an `address` and those fields.
 * @param {string} scheme For an address that has none.
 */
export function withLogin({ address, user, password }, scheme) {
  const [, given = scheme, rest] = /** @type {string[]} */ (address.trim().match(/^(?:(\w+):\/\/)?(.*)$/s));
  if (!user && !password) return `${given}://${rest}`;
  const [, named = "", place] = /** @type {string[]} */ (rest.match(/^(?:([^:/@]*)(?::[^/]*)?@)?(.*)$/s));
  return `${given}://${encodeURIComponent(user.trim()) || named}:${encodeURIComponent(password)}@${place}`;
}
