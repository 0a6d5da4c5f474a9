/** Quiet sounds, made on the spot so that there is nothing to download. */

/** Each note is a pitch in Hz, or 0 for the swish of a card, and its start in seconds.
 * @type {Record<string, [number, number][]>} */
const SOUNDS = {
  draw: [[0, 0]],
  place: [
    [0, 0],
    [190, 0.05],
  ],
  up: [
    [0, 0],
    [784, 0.06],
  ],
  refuse: [
    [130, 0],
    [110, 0.09],
  ],
  deal: Array.from({ length: 10 }, (_, turn) => [0, turn * 0.07]),
  win: [523, 659, 784, 1047, 1319].map((pitch, turn) => [pitch, turn * 0.12]),
};
const VOLUME = 0.06;
/** Longer than any sound. A running context keeps the device's audio awake. */
const REST_AFTER_MS = 2000;

/** @type {AudioContext | undefined} */
let audio;
let resting = 0;

export const sounds = {
  enabled: false,

  /** @param {string} name */
  play(name) {
    // Browsers allow sound only once the page has been touched, and only one tab should make it.
    if (
      !this.enabled ||
      !SOUNDS[name] ||
      !document.hasFocus() ||
      navigator.userActivation?.hasBeenActive === false
    )
      return;
    audio ??= new AudioContext();
    void audio.resume();
    clearTimeout(resting);
    resting = setTimeout(() => audio?.suspend(), REST_AFTER_MS);
    for (const [pitch, delay] of SOUNDS[name]) note(audio, pitch, audio.currentTime + delay);
  },
};

/** @param {AudioContext} context @param {number} pitch @param {number} start */
function note(context, pitch, start) {
  const end = start + (pitch > 400 ? 0.45 : 0.09);
  const source = pitch ? new OscillatorNode(context, { frequency: pitch }) : noise(context);
  const soften = new BiquadFilterNode(context, { frequency: 2400 });
  const fade = new GainNode(context, { gain: 0 });
  fade.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(VOLUME, start + 0.008)
    .exponentialRampToValueAtTime(0.0005, end);
  source.connect(soften).connect(fade).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/** @param {AudioContext} context */
function noise(context) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
