// The menu that saves the frame as a PNG, or the run as a video.

import { button, element, setText } from "./dom.js";
import { Picture } from "./picture.js";

// PowerPoint plays the first everywhere. A plain "video/mp4" may hold a codec that it does not.
const VIDEO_TYPES = ["video/mp4;codecs=avc1.640028", "video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm"];
const VIDEO_TYPE = VIDEO_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
const VIDEO_WIDTH = 1800, VIDEO_HEIGHT = 1000, HELD_AT_START = 600, HELD_AT_END = 1200;

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export class Saving {
  recording = false;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.toggle = button("Save", () => (this.recording ? player.transport.setPlaying(false) : this.unfold(this.menu.hidden)));
    this.video = button("Save video", () => this.saveVideo(), { title: "Play the run from its start, and record it" });
    this.menu = element("span", { class: "lr-menu" }, button("Save PNG", () => this.savePicture()), this.video);
    this.element = element("span", { class: "lr-saving" }, this.toggle, this.menu);
    this.unfold(false);
  }

  unfold(open) {
    this.menu.hidden = !open;
    this.video.hidden = !VIDEO_TYPE || this.player.transport.last === 0;
    this.toggle.setAttribute("aria-expanded", String(Boolean(open)));
  }

  async savePicture() {
    const { player } = this, { playing } = player.transport;
    this.unfold(false);
    player.transport.setPlaying(false);
    const picture = await new Picture(player, 2).prepare();
    picture.draw();
    player.transport.setPlaying(playing);
    player.paint();
    picture.canvas.toBlob((blob) => download(blob, "linreg.png"));
  }

  // Pausing, or going to another scene, ends the video there.
  async saveVideo() {
    const { player } = this, { transport, screen } = player, { id } = player.show;
    this.unfold(false);
    transport.seek(0);
    const picture = await new Picture(player, Math.min(VIDEO_WIDTH / screen.clientWidth, VIDEO_HEIGHT / screen.clientHeight, 1.5)).prepare();
    const film = async (goesOn) => {
      for (const start = performance.now(); player.show.id === id && player.root.isConnected && goesOn(performance.now() - start); ) {
        picture.draw();
        await new Promise(requestAnimationFrame);
      }
    };
    const recorder = new MediaRecorder(picture.canvas.captureStream(30), { mimeType: VIDEO_TYPE, videoBitsPerSecond: 6e6 });
    recorder.ondataavailable = ({ data }) => download(data, `linreg.${VIDEO_TYPE.match(/\/(\w+)/)[1]}`);
    this.showRecording(true);
    try {
      recorder.start();
      await film((time) => time < HELD_AT_START);
      transport.togglePlay();
      await film(() => transport.playing);
      await film((time) => time < HELD_AT_END);
    } finally {
      recorder.stop();
      this.showRecording(false);
      if (player.root.isConnected) player.paint();
    }
  }

  showRecording(recording) {
    this.recording = recording;
    setText(this.toggle, recording ? "■ Stop" : "Save");
  }
}
