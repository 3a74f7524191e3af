// The picture, with pan and zoom. A "point" is px in the viewer; a "place" is in the world's CRS.
import { byId, element } from "./dom.js";

/**
 * @typedef {[number, number]} Pair
 * @typedef {{id: number, sheet: Pair, box: number[], extent: number[], isMap: boolean}} Proof
 */

/** @type {(pair: Pair, from: number[], to: number[]) => Pair} */
const between = (pair, from, to) =>
  pair.map((value, i) => to[i] + ((value - from[i]) * (to[i + 2] - to[i])) / (from[i + 2] - from[i]));

/** @type {(a: Proof, b: Proof) => boolean} */
const showSameLand = (a, b) =>
  a.isMap === b.isMap &&
  a.extent.every((edge, i) => Math.abs(edge - b.extent[i]) < 0.1 * Math.abs(a.extent[2] - a.extent[0]));

const MARGIN = 14;
const MOST_ZOOM = 4; // px for each of the picture's

export class Viewer {
  root = byId("viewer");
  sheet = byId("sheet");
  /** @type {?Proof} the one whose sheet is panned */
  base = null;
  /** @type {Map<number, HTMLImageElement>} */
  pictures = new Map();
  corner = [0, 0];
  zoom = 1;
  fitted = true;
  onMove = () => {};

  constructor() {
    new ResizeObserver(() => (this.fitted ? this.fit() : this.lay())).observe(this.root);
    this.root.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pointOf(event));
    });
    byId("zoom-in").onclick = () => this.zoomBy(1.5);
    byId("zoom-out").onclick = () => this.zoomBy(1 / 1.5);
    byId("zoom-fit").onclick = () => this.fit();
  }

  /** @returns {Pair} */
  get middle() {
    return [this.root.clientWidth / 2, this.root.clientHeight / 2];
  }

  /** @returns {number} */
  get fittingZoom() {
    return Math.min(...this.middle.map((half, i) => (2 * (half - MARGIN)) / this.base.sheet[i]));
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pointOf(event) {
    const { left, top } = this.root.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Pair} point @returns {Pair} */
  placeAt(point) {
    const onSheet = point.map((value, i) => (value - this.corner[i]) / this.zoom);
    return between(onSheet, this.base.box, this.base.extent);
  }

  /** @param {Pair} place @returns {Pair} */
  pointAt(place) {
    const onSheet = between(place, this.base.extent, this.base.box);
    return onSheet.map((value, i) => this.corner[i] + value * this.zoom);
  }

  /** @param {number} px @returns {number} the same length in the world's CRS */
  lengthOf(px) {
    return this.placeAt([px, 0])[0] - this.placeAt([0, 0])[0];
  }

  lay() {
    if (!this.base) return;
    const [width, height] = this.base.sheet.map((side) => side * this.zoom);
    // Some of the sheet always stays under the middle.
    this.corner = [width, height].map((side, i) =>
      Math.min(Math.max(this.corner[i], this.middle[i] - side), this.middle[i]),
    );
    const [left, top] = this.corner;
    this.sheet.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.onMove();
  }

  fit() {
    if (!this.base) return;
    this.zoom = this.fittingZoom;
    this.corner = this.middle.map((half, i) => half - (this.base.sheet[i] * this.zoom) / 2);
    this.fitted = true;
    this.lay();
  }

  /** @param {Pair} by px */
  pan(by) {
    this.corner = this.corner.map((value, i) => value + by[i]);
    this.fitted = false;
    this.lay();
  }

  /** @param {Pair} place */
  centreOn(place) {
    this.pan(this.pointAt(place).map((value, i) => this.middle[i] - value));
  }

  /** @param {number} factor @param {Pair} [about] */
  zoomBy(factor, about = this.middle) {
    if (!this.base) return;
    const zoom = Math.max(Math.min(this.zoom * factor, MOST_ZOOM), 0.7 * this.fittingZoom);
    const by = about.map((value, i) => (value - this.corner[i]) * (1 - zoom / this.zoom));
    this.zoom = zoom;
    this.pan(by);
  }

  /** Keeps the same land in view, if the new picture has it. @param {Proof} base */
  rebase(base) {
    const keep = this.base && !this.fitted && showSameLand(this.base, base);
    const [place, length] = keep ? [this.placeAt(this.middle), this.lengthOf(1)] : [];
    this.base = base;
    if (!keep) return this.fit();
    this.zoom *= this.lengthOf(1) / length;
    this.centreOn(place);
  }

  /** @param {Proof} proof @returns {Promise<HTMLImageElement>} */
  async load(proof) {
    const picture = this.pictures.get(proof.id) ?? element("img", { src: `pictures/${proof.id}`, alt: "" });
    await picture.decode();
    return picture;
  }

  /**
   * A draft lies over the last map, inside its frame. Fails if a picture is already out of date.
   * @param {?Proof} map @param {?Proof} draft
   */
  async show(map, draft) {
    const proofs = [map && (!draft || showSameLand(map, draft)) ? map : null, draft].filter(Boolean);
    if (String(proofs.map((proof) => proof.id)) === String([...this.pictures.keys()])) return;
    const pictures = await Promise.all(proofs.map((proof) => this.load(proof)));
    this.pictures = new Map(proofs.map((proof, i) => [proof.id, pictures[i]]));
    const [base] = proofs;
    proofs.forEach((proof, i) => {
      const [from, to] = [[0, 0], proof.sheet].map((corner) =>
        between(between(corner, proof.box, proof.extent), base.extent, base.box).map(
          (value, axis) => (100 * value) / base.sheet[axis],
        ),
      );
      pictures[i].className = proof === draft ? "draft" : "map";
      pictures[i].style.cssText =
        proof === base
          ? "width:100%;height:100%"
          : `left:${from[0]}%;top:${from[1]}%;width:${to[0] - from[0]}%;height:${to[1] - from[1]}%`;
    });
    this.sheet.replaceChildren(...pictures);
    if (base.id !== this.base?.id) this.rebase(base);
  }
}
