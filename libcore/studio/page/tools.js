// What the pointer and the keys do on the map.
import { ask, byId, complain } from "./dom.js";

/** @typedef {import("./viewer.js").Pair} Pair */

const SIGNS = { raise: 1, lower: -1 };
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const CLICK = 4; // px that a pointer may move and still click
const MOST_POINTS = 4000;

/** @type {(a: Pair, b: Pair) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Tools {
  buttons = [...document.querySelectorAll("#tools [data-tool]")];
  /** @type {Map<number, Pair>} where each pointer that is down now is */
  pointers = new Map();
  /** @type {Pair[]} the way of a lone pointer */
  way = [];
  painting = false;

  /**
   * @param {import("./viewer.js").Viewer} viewer
   * @param {import("./card.js").Card} card
   * @param {boolean} canPaint
   */
  constructor(viewer, card, canPaint) {
    Object.assign(this, { viewer, card });
    for (const button of this.buttons) {
      button.onclick = () => this.choose(button.dataset.tool);
      if (!canPaint && SIGNS[button.dataset.tool]) {
        button.disabled = true;
        button.title = "To paint on a generated world, download its heights and open them in hw-studio";
      }
    }
    byId("undo").onclick = () => ask("undo").catch(complain);
    viewer.root.onpointerdown = (event) => this.press(event);
    viewer.root.onpointermove = (event) => this.move(event);
    viewer.root.onpointerup = viewer.root.onpointercancel = (event) => this.release(event);
    viewer.root.onpointerleave = () => byId("ring").setAttribute("r", 0);
    viewer.root.onkeydown = (event) => this.steer(event);
    document.onkeydown = (event) => this.shortcut(event);
    this.choose("look");
  }

  /** @returns {number} px */
  get radius() {
    return Number(byId("brush-size").value);
  }

  /** @param {string} tool */
  choose(tool) {
    this.tool = this.viewer.root.dataset.tool = tool;
    this.buttons.forEach((button) => (button.ariaPressed = String(button.dataset.tool === tool)));
    byId("brush").hidden = !SIGNS[tool];
    this.card.close();
  }

  /** @param {Pair[]} points */
  drawTrail(points) {
    byId("trail").setAttribute("points", points.concat(points.slice(-1)).join(" "));
    byId("trail").setAttribute("stroke-width", 1.3 * this.radius);
  }

  /** Uses the tool along a way, or for one that does not paint at its start. @param {Pair[]} way */
  async use(way) {
    if (!this.viewer.base?.isMap) return;
    const points = way.map((point) => this.viewer.placeAt(point));
    const rise = SIGNS[this.tool] * Number(byId("brush-strength").value);
    const work = rise
      ? ask("paint", { points, rise, radius: this.viewer.lengthOf(this.radius) })
      : this.card.open(points[0], this.tool === "town");
    await work.catch(complain);
    if (this.pointers.size === 0) this.drawTrail([]);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button > 1) return;
    this.viewer.root.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.viewer.pointOf(event));
    const alone = this.pointers.size === 1 && event.button === 0 && !event.shiftKey;
    this.way = alone ? [this.viewer.pointOf(event)] : [];
    this.painting = alone && this.tool in SIGNS;
    this.drawTrail(this.painting ? this.way : []);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const point = this.viewer.pointOf(event);
    byId("ring").setAttribute("r", this.tool in SIGNS ? this.radius : 0);
    byId("ring").setAttribute("transform", `translate(${point})`);
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const [, other] = [...this.pointers].find(([id]) => id !== event.pointerId) ?? [];
    this.pointers.set(event.pointerId, point);
    if (this.way.length > 0 && this.way.length < MOST_POINTS && apart(point, this.way.at(-1)) > CLICK) {
      this.way.push(point);
    }
    if (this.painting) this.drawTrail(this.way);
    else if (other) this.viewer.zoomBy(apart(point, other) / apart(last, other) || 1, other);
    else if (this.way.length !== 1) this.viewer.pan([point[0] - last[0], point[1] - last[1]]);
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && (this.painting || this.way.length === 1)) this.use(this.way);
    else this.drawTrail([]);
    this.way = [];
    this.painting = false;
  }

  /** @param {KeyboardEvent} event */
  steer(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) this.viewer.pan(ARROWS[key].map((way) => way * (event.shiftKey ? 4 : 30)));
    else if (key === "+" || key === "=") this.viewer.zoomBy(1.5);
    else if (key === "-") this.viewer.zoomBy(1 / 1.5);
    else if (key === "0") this.viewer.fit();
    else if (key === "Enter" || key === " ") this.use([this.viewer.middle]);
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  shortcut(event) {
    if (event.key === "Escape") return this.card.close();
    if (event.target.matches("select, dialog *, [type=text], [type=search]")) return;
    if (event.ctrlKey || event.metaKey) return event.key === "z" && !event.shiftKey && byId("undo").click();
    this.buttons.find((button) => button.ariaKeyShortcuts === event.key)?.click();
  }
}
