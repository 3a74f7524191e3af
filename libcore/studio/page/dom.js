// What all parts of the page use.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

/**
 * Children that are texts stay texts; those that are false or null are left out.
 * @param {string} tag
 * @param {Object<string, *>} [properties]
 * @param {...(Node|string|false|null)} children
 * @returns {HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * Asks the studio. A refusal is thrown, with its reason as the message.
 * @param {string} path
 * @param {Object} [body]
 * @returns {Promise<*>}
 */
export async function ask(path, body = {}) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

let alertTimer = 0;

/** @param {Error} error one that has no control to stand beside */
export function complain(error) {
  byId("alert").textContent = error.message;
  byId("alert").hidden = false;
  clearTimeout(alertTimer);
  alertTimer = setTimeout(() => (byId("alert").hidden = true), 7000);
}
