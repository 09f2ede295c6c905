interface Voice {
  /** Pitch in Hz at the start and, if it slides, at the end. */
  readonly from: number;
  readonly to?: number;
  readonly seconds: number;
  readonly volume: number;
  /** Seconds until it starts, and then until it is at full volume. */
  readonly delay?: number;
  readonly attack?: number;
  /** It plays on the music's bus, which is quieter and which `stopMusic` cuts. */
  readonly music?: boolean;
}

interface AudioGraph {
  readonly context: AudioContext;
  /** Everything passes through it, so muting also cuts what is already playing. */
  readonly master: GainNode;
  music: GainNode;
  readonly hiss: AudioBuffer;
}

const MUSIC_GAIN = 0.5;
/** The time constant of a cut, in seconds. An instant one would click. */
const CUT_SECONDS = 0.02;

/** A small synthesizer. It is silent until the first key, touch or pad button, as browsers demand. */
export class Sound {
  private audio: AudioGraph | null = null;
  private isMuted = false;

  constructor() {
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => this.wake(), { capture: true });
  }

  get muted(): boolean {
    return this.isMuted;
  }

  set muted(muted: boolean) {
    this.isMuted = muted;
    this.audio?.master.gain.setTargetAtTime(muted ? 0 : 1, this.audio.context.currentTime, CUT_SECONDS);
  }

  /** The audio clock in seconds, for scheduling notes ahead. Null while nothing would be heard. */
  get time(): number | null {
    return this.audible ? this.audio!.context.currentTime : null;
  }

  /** Call on a gesture of the player's. */
  wake(): void {
    this.audio ??= createGraph(this.muted);
    if (this.audio && this.audio.context.state !== 'running') void this.audio.context.resume();
  }

  /** Cuts the music's notes, both those that sound and those that wait. */
  stopMusic(): void {
    if (!this.audio) return;
    const { context, master, music } = this.audio;
    music.gain.setTargetAtTime(0, context.currentTime, CUT_SECONDS);
    this.audio.music = createBus(master, MUSIC_GAIN);
  }

  tone(voice: Voice & { readonly type?: OscillatorType }): void {
    if (!this.audible) return;
    const oscillator = new OscillatorNode(this.audio!.context, { type: voice.type ?? 'sine' });
    this.play(voice, oscillator, oscillator, oscillator.frequency);
  }

  /** Noise in a band around the pitch. */
  noise(voice: Voice): void {
    if (!this.audible) return;
    const { context, hiss } = this.audio!;
    const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
    const band = new BiquadFilterNode(context, { type: 'bandpass', Q: 1.2 });
    source.connect(band);
    this.play(voice, source, band, band.frequency);
  }

  private get audible(): boolean {
    return !this.muted && this.audio?.context.state === 'running';
  }

  private play(voice: Voice, source: AudioScheduledSourceNode, last: AudioNode, pitch: AudioParam): void {
    const { context, master, music } = this.audio!;
    const start = context.currentTime + (voice.delay ?? 0);
    const end = start + voice.seconds;
    pitch.setValueAtTime(voice.from, start).exponentialRampToValueAtTime(voice.to ?? voice.from, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(voice.volume, start + (voice.attack ?? 0.005))
      .exponentialRampToValueAtTime(0.0005, end);
    last.connect(envelope).connect(voice.music ? music : master);
    source.onended = () => envelope.disconnect();
    source.start(start);
    source.stop(end);
  }
}

function createGraph(muted: boolean): AudioGraph | null {
  if (typeof AudioContext === 'undefined') return null;
  const context = new AudioContext();
  // Many sounds at once would clip.
  const limiter = new DynamicsCompressorNode(context);
  limiter.connect(context.destination);
  const master = createBus(limiter, muted ? 0 : 1);
  const hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
  hiss.getChannelData(0).forEach((_, i, samples) => (samples[i] = Math.random() * 2 - 1));
  return { context, master, music: createBus(master, MUSIC_GAIN), hiss };
}

function createBus(output: AudioNode, gain: number): GainNode {
  const bus = new GainNode(output.context, { gain });
  bus.connect(output);
  return bus;
}
