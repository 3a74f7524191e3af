// The card that tells of a place, and lets the user name it or open its hex.
import { set } from "./controls.js";
import { ask, byId, complain, element } from "./dom.js";

/**
 * @typedef {import("./viewer.js").Pair} Pair
 * @typedef {{name: string, story: string[]}} Subject
 * @typedef {{hex: ?string, dry: boolean, elevation: number, town: ?Subject, nation: ?Subject}} Found
 */

const REACH = 13; // px from a town that still mean it

/** @type {(subject: ?Subject) => HTMLElement[]} */
const storyOf = (subject) => subject?.story.map((text) => element("p", { className: "story" }, text)) ?? [];

export class Card {
  root = byId("card");
  /** @type {?Pair} */
  place = null;

  /** @param {import("./viewer.js").Viewer} viewer @param {string[]} ranks */
  constructor(viewer, ranks) {
    Object.assign(this, { viewer, ranks });
    viewer.onMove = () => this.movePin();
    this.movePin();
  }

  movePin() {
    const [x, y] = this.place ? this.viewer.pointAt(this.place) : [-99, -99];
    byId("pin").setAttribute("transform", `translate(${x} ${y})`);
  }

  close() {
    if (this.root.contains(document.activeElement)) this.viewer.root.focus();
    this.root.hidden = true;
    this.place = null;
    this.movePin();
  }

  /** @param {string} action @param {HTMLElement[]} fields @param {() => Promise<*>} submit */
  form(action, fields, submit) {
    const form = element("form", { className: "row" }, ...fields, element("button", {}, action));
    form.onsubmit = (event) => {
      event.preventDefault();
      submit().then(() => this.close(), complain);
    };
    return form;
  }

  /** @param {Subject} subject @param {string} id */
  renaming(subject, id) {
    const name = element("input", { id, type: "text", value: subject.name, required: true });
    name.ariaLabel = `New name for ${subject.name}`;
    return this.form("Rename", [name], () => ask("rename", { old: subject.name, name: name.value.trim() }));
  }

  /** @param {Pair} at */
  founding(at) {
    const name = element("input", { id: "town-name", type: "text", required: true });
    Object.assign(name, { placeholder: "Its name", ariaLabel: "Name of a new town" });
    const rank = element("select", { ariaLabel: "Rank" }, ...this.ranks.map((word) => new Option(word)));
    rank.value = this.ranks.at(-1);
    return this.form("Place", [name, rank], () =>
      ask("add-town", { at, name: name.value.trim(), rank: rank.value }),
    );
  }

  /** @param {Found} found @param {Pair} at @param {boolean} naming */
  fill({ hex, dry, elevation, town, nation }, at, naming) {
    const close = element("button", { className: "close", ariaLabel: "Close" }, "×");
    close.onclick = () => this.close();
    const opening = this.form(`Open the mile map of hex ${hex}`, [], () => set("detail", "hex", hex));
    opening.id = "open-hex";
    const parts = [
      element("h2", {}, town?.name ?? `Hex ${hex}`),
      element("small", {}, dry ? `${elevation.toLocaleString("en")} m above the sea` : "Open water"),
      ...storyOf(town),
      town && this.renaming(town, "town-name"),
      !town && dry && naming && this.founding(at),
      !naming && opening,
      nation && !naming && element("h3", {}, nation.name),
      ...(nation && !naming ? [...storyOf(nation), this.renaming(nation, "nation-name")] : []),
      close,
    ];
    this.root.replaceChildren(...parts.filter(Boolean));
  }

  /** For a new map; but not under the user's fingers. */
  async refresh() {
    const at = this.place;
    if (!at || this.naming || this.root.querySelector("input:focus")) return;
    const found = await ask("look", { at, reach: this.viewer.lengthOf(REACH) });
    if (at === this.place) found.hex ? this.fill(found, at, false) : this.close();
  }

  /** @param {Pair} at @param {boolean} naming whether the user means to place or rename a town */
  async open(at, naming) {
    const found = await ask("look", { at, reach: this.viewer.lengthOf(REACH) });
    if (!found.hex) return this.close();
    this.fill(found, at, naming);
    Object.assign(this, { place: at, naming });
    this.movePin();
    this.root.hidden = false;
    this.root.scrollTop = 0;
    const name = naming ? byId("town-name") : null;
    (name ?? this.root).focus();
    name?.select();
  }
}
