// Sound, vibration, and keeping the phone awake. A browser allows each only after a touch.

const clips = new Map();
let context = null;
let playing = [];

/** Called at each touch. No sound is fetched until it is among the `names`. */
export function wakeSound(names) {
  // An iPhone that is set to silent plays only "playback", and "ambient" leaves its music on.
  if (navigator.audioSession) navigator.audioSession.type = names.length ? "playback" : "ambient";
  context ??= new AudioContext();
  context.resume();
  for (const name of names.filter((each) => !clips.has(each))) {
    clips.set(name, null);
    fetch(`sounds/${name}.wav`)
      .then((response) => response.arrayBuffer())
      .then((data) => context.decodeAudioData(data))
      .then((clip) => clips.set(name, clip))
      .catch(() => clips.delete(name));
  }
}

/** Plays the sounds of beats that began so many seconds `ago`, in place of any that have yet to start. */
export function playSounds(beats, ago) {
  if (context?.state !== "running") return;
  for (const { source, start } of playing) {
    if (start > context.currentTime) source.stop();
  }
  playing = [];
  let start = context.currentTime - ago;
  for (const { sound, seconds } of beats) {
    if (clips.get(sound) && start + Math.max(seconds, 0.5) > context.currentTime) {
      const source = new AudioBufferSourceNode(context, { buffer: clips.get(sound) });
      source.connect(context.destination);
      source.start(Math.max(start, context.currentTime));
      playing.push({ source, start });
    }
    start += seconds;
  }
}

export function vibrate(milliseconds) {
  if (context) navigator.vibrate?.(milliseconds);
}

/** Plain http has no wake lock. A video keeps the screen on instead, but only if it has a sound track. */
export function stayAwake(wanted) {
  const video = document.getElementById("awake");
  if (!context || wanted !== video.paused) return;
  if (!wanted) return video.pause();
  if (!video.srcObject) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
    paint();
    setInterval(paint, 1000);
    const silence = context.createMediaStreamDestination().stream;
    video.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...silence.getTracks()]);
  }
  video.play().catch(() => "The next touch tries again.");
}
