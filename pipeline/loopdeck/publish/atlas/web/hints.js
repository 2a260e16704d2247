// The panel of hints. It stands beside the board, so that a hint and its cells are seen together.
import { advise } from "./advice.js";
import { retold, withFreeSigns } from "./argument.js";
import { atlas } from "./chart.js";
import { byId, element, reasoning } from "../../webpage/dom.js";
import { keyTo } from "./key.js";
import { announce, capital, listed } from "./words.js";

const LINE_GAP = 6; // pixels, at most

export class Hints {
  constructor(play) {
    Object.assign(this, { play, game: play.game, isOpen: false, taken: null, ruledOut: new Set() });
  }

  open() {
    if (this.game.solved) return;
    if (!this.isOpen) byId("hints").style.removeProperty("--needed");
    this.isOpen = true;
    this.play.render();
    this.play.zoom.refit();
    byId("hints-close").focus({ preventScroll: true }); // so that a stray Enter costs no record
  }

  close() {
    if (!this.isOpen) return false;
    Object.assign(this, { isOpen: false, taken: null });
    this.play.render();
    this.play.zoom.refit();
    this.play.focus();
    return true;
  }

  /** Whether a look at the answer would cost the player anything, or tell them what they have not seen. */
  get answerIsNew() {
    const { first, help } = this.game.progress;
    return !first && !help.includes("answer");
  }

  saysToDraw(link) {
    return this.scene.draw?.includes(link) ?? false;
  }

  asksToChange(part) {
    const { draw = [], wrong = [], cross = [] } = this.scene;
    return [...draw, ...wrong, ...cross].includes(part);
  }

  take(kind) {
    const { game } = this;
    game.catchUp();
    if (game.solved) return this.play.render();
    game.takeHelp(kind);
    this.taken = null;
    if (kind === "answer") {
      this.play.render();
      announce(game.play.showsAnswer ? `The answer is ${game.rules.names.links(game.rules.grid.split(game.chart.solution)[0])}.` : "The answer is hidden.");
    } else {
      const advice = advise(game, this.ruledOut);
      this.taken = { ...advice, kind, scenes: kind === "gentle" ? [advice.gentle] : advice.scenes, at: 0, read: [] };
      if (kind === "strong") for (const link of advice.cross) this.ruledOut.add(link); // so that the next hint goes on from here
      this.#makeRoom();
      this.turn(0);
    }
    this.play.focus();
  }

  /** The panel grows to hold the longest move, all at once, so that its buttons stay put from move to move. */
  #makeRoom() {
    const [panel, box, { taken }] = [byId("hints"), byId("hint-lines"), this];
    let needed = 0;
    for (const at of taken.scenes.keys()) {
      taken.at = at;
      this.render();
      // Earlier moves may scroll away.
      let height = panel.offsetHeight - box.offsetHeight;
      for (const line of box.querySelectorAll(":scope > :not(.quiet)")) height += line.offsetHeight + LINE_GAP;
      needed = Math.max(needed, height);
    }
    taken.at = 0;
    panel.style.setProperty("--needed", `${needed}px`);
  }

  /** Go on, or back, through the moves of an argument. */
  turn(by) {
    const { taken } = this;
    if (!taken) return;
    taken.at = Math.max(0, Math.min(taken.scenes.length - 1, taken.at + by));
    taken.read.push(...(taken.scenes[taken.at].settles ?? []));
    this.play.selected = null; // or the first tap on the hinted link would finish some other one
    if (this.play.shading) this.play.toggleShading(); // or it would shade a square
    this.play.render();
    this.#pointOut();
    const [box, line] = [byId("hint-lines"), byId("hint-line")];
    box.scrollTop = taken.at && line.offsetTop - (byId("hint-case")?.offsetHeight ?? 0);
    announce(taken.at ? line.innerText : `${byId("hint-goal").innerText} ${box.innerText}`);
  }

  #pointOut() {
    const { cells = [], draw = [], cross = [], wrong = [], supposed } = this.scene;
    const ends = (links) => links.flatMap((link) => this.game.rules.grid.ends(link));
    const concluded = supposed ? [] : ends([...draw, ...cross.slice(0, 1), ...wrong.slice(0, 1)]);
    this.play.zoom.refit();
    this.play.zoom.pointOut([...cells, ...ends(draw), ...concluded], concluded.length ? concluded : cells);
  }

  /** What the board shows. A hint lasts until it is followed, or what it leans on is erased. */
  get scene() {
    const { taken, game } = this;
    if (!taken || game.solved) return {};
    const draw = taken.draw.filter((link) => !game.drawn.has(link));
    const wrong = taken.wrong.filter((link) => (game.chart.solution.has(link) ? game.marks : game.drawn).has(link));
    const cross = taken.cross.filter((link) => !game.marks.has(link));
    if (!(draw.length + wrong.length + cross.length) || !taken.leansOn.every((link) => game.drawn.has(link))) return {};
    return { ...withFreeSigns(taken.scenes[taken.at], game), ...(taken.kind === "strong" ? { draw, wrong, cross } : {}) };
  }

  render() {
    const { game, scene } = this;
    if (!scene.text) {
      for (const link of this.taken?.read ?? []) this.ruledOut.add(link);
      this.taken = null;
    }
    if (game.solved) this.isOpen = false;
    const { scenes = [], at = 0 } = this.taken ?? {};
    byId("hints").hidden = !this.isOpen;
    byId("hint").setAttribute("aria-expanded", String(this.isOpen));
    byId("show-answer").setAttribute("aria-pressed", String(Boolean(game.play.showsAnswer)));
    byId("hint-moves").hidden = scenes.length < 2;
    byId("hint-count").textContent = `${at + 1}/${scenes.length}`;
    byId("hint-back").setAttribute("aria-disabled", String(at === 0));
    byId("hint-on").setAttribute("aria-disabled", String(at === scenes.length - 1));
    const goal = this.#goal(scene);
    byId("hint-goal").replaceChildren(...(goal ? reasoning(goal) : []));
    byId("hint-lines").replaceChildren(...(scene.text ? this.#lines(scene) : [element("p", { id: "hints-cost", class: "quiet" }, this.#cost())]));
    byId("hint-key").replaceChildren(...keyTo(scene, game.rules));
  }

  /** The conclusion, for a hint that takes more than a line to reach it. */
  #goal({ cross = [], draw, part }) {
    const { game: { rules }, taken } = this;
    const clues = taken?.scenes.at(-1).clues;
    const [links, cells] = rules.grid.split(cross);
    const marks = [links.length && `mark ${rules.linkWords(links, clues)} with ×`, cells.length && `dot ${listed(cells)}`].filter(Boolean);
    if (cross.length) return `${capital(marks.join(", "))}, and ask again. Here is why${part}.`;
    return taken?.scenes.length > 1 ? `${capital(rules.orders(draw, clues))}. Here is why${part}.` : "";
  }

  #lines(scene) {
    const { drawn, chart } = this.game;
    const { kind, at, wrong } = this.taken;
    const block = (attributes, ...texts) => element("div", attributes, texts.flatMap(reasoning));
    const told = (line, attributes) => block({ ...attributes, style: `--depth:${line.depth ?? 0}` }, retold(line, this.game));
    const { earlier = [] } = scene;
    // The case stays in sight above its moves, or a supposed link would read as a real one.
    const supposition = earlier.findLast((line) => line.depth < scene.depth);
    const lines = earlier.map((line) => told(line, line === supposition ? { id: "hint-case" } : { class: "quiet" }));
    lines.push(told(scene, { id: "hint-line" }));
    if (kind === "gentle" && this.play.marking) lines.unshift(block({ id: "mark-reminder" }, "Mark × is on. To draw, switch it off."));
    const own = chart.reworded[kind];
    if (own && !at && !wrong.length && !chart.reworded.until.every((link) => drawn.has(link))) {
      lines.push(block({ class: "own" }, `Written for this ${atlas.noun}:`, own));
    }
    return lines;
  }

  #cost() {
    const { first, help } = this.game.progress;
    if (first) return "You have solved this one before, so help changes nothing.";
    if (help.length) return "Ask again whenever you like: more hints cost nothing now.";
    return `A gentle hint says where to look, and a strong one gives ${this.game.rules.shades ? "a move" : this.game.rules.names.aLink} and its reason. With any help, this solve sets no record.`;
  }
}
