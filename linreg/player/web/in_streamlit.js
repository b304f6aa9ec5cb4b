// The player as a Streamlit component. This is called again on every change of data or theme.

import { Player } from "./player.js";
import { loadPlotly } from "./plotly_loading.js";

const mounts = new WeakMap();

export default function render({ parentElement, data, setTriggerValue }) {
  if (!mounts.has(parentElement)) mounts.set(parentElement, {});
  const mount = Object.assign(mounts.get(parentElement), { data, setTriggerValue });
  loadPlotly(data.plotly).then(
    (Plotly) => {
      if (mounts.get(parentElement) !== mount) return;
      mount.player ??= new Player(parentElement, Plotly, (choice) => mount.setTriggerValue("choice", choice));
      mount.player.root.style.setProperty("--lr-page", `${mount.data.outside}px`);
      mount.player.load(mount.data);
    },
    (error) => parentElement.append(error.message),
  );
  return () => {
    mounts.delete(parentElement);
    mount.player?.destroy();
  };
}
