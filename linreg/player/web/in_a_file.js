// The player in an exported file, which holds its own data and its own Plotly.

import { Player } from "./player.js";

const programme = JSON.parse(document.getElementById("programme").textContent);
const exported = new Player(document.querySelector("main"), window.Plotly);
exported.load(programme);
matchMedia("(prefers-color-scheme: dark)").onchange = () => exported.load(programme);
