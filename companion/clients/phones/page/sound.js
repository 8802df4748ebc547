// The table's sound effects, for a table with no speaker. None is fetched until they are turned on.

const clips = new Map();
let context = null;
let playing = [];

/** A browser allows sound only after a touch, so this is called on each. */
export function wakeSound(names) {
  // Or else an iPhone that is set to silent plays nothing.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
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

/** Plays a move's `[effect, seconds]` pairs in turn, in place of any that have yet to start. */
export function playSounds(script) {
  if (context?.state !== "running") return;
  let moment = context.currentTime;
  for (const { source, start } of playing) {
    if (start > moment) source.stop();
  }
  playing = [];
  for (const [name, seconds] of script) {
    if (clips.get(name)) {
      const source = new AudioBufferSourceNode(context, { buffer: clips.get(name) });
      source.connect(context.destination);
      source.start(moment);
      playing.push({ source, start: moment });
    }
    moment += seconds;
  }
}
