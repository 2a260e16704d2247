// The setting page: its parts joined up, and starting another board.
import { byId } from "../../publish/webpage/dom.js";
import { sentence } from "./ask.js";
import { bench, buildBoard } from "./bench.js";
import { showFindings } from "./findings.js";
import { listenToFinishing } from "./finish.js";
import { listenToKeys } from "./keys.js";
import { change, session, watch } from "./session.js";
import { listenToTools, pickTool, showTools } from "./tools.js";

session.onFindings = showFindings;
session.onBoard = () => {
  const { sheet } = session;
  buildBoard();
  showTools();
  byId("title").textContent = sheet.title;
  if (document.activeElement !== byId("id")) byId("id").value = sheet.id;
  byId("allow").hidden = sheet.givenLinks !== "rare";
  byId("fill").setAttribute("aria-disabled", !Object.keys(sheet.truths).length);
  for (const way of ["undo", "redo"]) byId(way).setAttribute("aria-disabled", !session[way]);
};

async function start(type, details) {
  const onRefusal = (error) => (byId("starting-trouble").textContent = sentence(error.message));
  if (!(await change(type, details, onRefusal))) return;
  byId("starting").close();
  pickTool("clues");
  byId("stage").focus({ preventScroll: true });
}

for (const [form, type] of [["blank", "new"], ["pasted", "load"]]) {
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    start(type, Object.fromEntries(new FormData(event.target)));
  };
}
byId("file").onchange = ({ target }) => {
  const reader = new FileReader();
  reader.onload = () => start("load", { file: reader.result.split(",")[1] ?? "" }); // its bytes, in base 64
  reader.readAsDataURL(target.files[0]);
  target.value = "";
};
byId("new").onclick = () => {
  byId("starting-trouble").textContent = "";
  if (session.sheet) byId("blank").elements.genre.value = session.sheet.genre;
  byId("starting").showModal();
};
for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
for (const button of document.querySelectorAll("[data-clear]")) button.onclick = () => change("clear", { part: button.dataset.clear });
for (const way of ["undo", "redo"]) byId(way).onclick = () => change("step", { way });
byId("fill").onclick = () => change("fill");
byId("id").onchange = () => change("name", { id: byId("id").value });
byId("zoom-in").onclick = () => bench.zoom.by(1.5);
byId("zoom-out").onclick = () => bench.zoom.by(1 / 1.5);

if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.theme = "dark";
listenToTools();
listenToKeys();
listenToFinishing();
watch();
